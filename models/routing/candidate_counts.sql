with scores as not materialized (
    select
        policy,
        is_first_third,
        cluster_key,
        is_correct,
        score,
        score_position,
        {{ named_score('score') }} as score_value
    from {{ ref('jurybox', 'candidate_verdicts') }}
    left join {{ ref('jurybox', 'track_records') }} using (policy, support_bucket, verdict_position)
    cross join
        unnest(['support', 'share', 'margin', 'probability', 'confidence', 'track_record'])
        with ordinality as scores (score, score_position)
    where score_value is not null
),

percentiles as (
    select
        policy,
        score,
        unnest(quantile_disc(score_value, [
            {%- for percent in range(101) %}
                {{ percent / 100 }},
            {%- endfor %}
        ])) as percentile
    from scores
    where is_first_third
    group by policy, score
),

-- Hundredths, and the choosing items' percentiles, each cut to three digits of its distance from 1.
grid as (
    select
        policy,
        score,
        10 ** (2 - floor(log10(greatest(1 - percentile, 1e-8)))) as n_parts,
        floor((percentile + 1e-11) * n_parts) / n_parts as threshold
    from percentiles
),

thresholds as (
    select
        policy,
        score,
        score_value,
        greatest(grid.threshold, {{ score_step('score_value', 100) }} / 100) as threshold
    from (select distinct policy, score, score_value, score_value + 1e-11 as threshold from scores)
    asof left join grid using (policy, score, threshold)
),

scored as (
    select *
    from scores
    inner join thresholds using (policy, score, score_value)
),

panels as (
    select
        policy,
        n_members,
        is_learned,
        -- The same judges with the same weights are one candidate, whatever it is called.
        md5(concat(condition, list((judge, judge_weight) order by judge)::varchar, if(is_learned, policy, ''))) as panel
    from {{ ref('jurybox', 'chosen_members') }}
    -- A weighted vote of one judge is that judge, and as a rival would only dilute the level.
    where split = 'first third' and not (policy = 'weighted_vote' and n_members = 1)
    group by policy, n_members, condition, is_learned
),

sums as (
    {{ threshold_sums('scored', ['policy', 'score', 'is_first_third']) }}
),

-- A track record or a probability has seen the first third's outcomes, which flatter it. Its own
-- smoothed value is the fairer forecast.
forecasts as (
    select
        policy,
        score,
        score_position,
        is_first_third,
        threshold,
        sum({{ exact_sum("if(score in ('track_record', 'probability'), score_value, is_correct::integer)") }}) over (
            partition by policy, score, is_first_third order by threshold desc
        )::double as n_expected
    from scored
    group by policy, score, score_position, is_first_third, threshold
)

select
    policy,
    score,
    n_members,
    is_learned,
    panel,
    list({ 'threshold': threshold, 'sums': sums, 'n_expected': n_expected }) filter (is_first_third) as choosing,
    list({ 'threshold': threshold, 'sums': sums }) filter (not is_first_third) as checking,
    row_number() over (order by n_members, is_learned, policy <> 'full_jury', policy, score_position) as preference
from sums
inner join forecasts using (policy, score, is_first_third, threshold)
inner join panels using (policy)
group by policy, n_members, is_learned, panel, score, score_position
