with scored as (
    select
        policy,
        n_members,
        is_first_third,
        cluster_key,
        is_correct,
        score,
        score_position,
        {{ named_score('score') }} as score_value,
        {{ score_step('score_value', 100) }} / 100 as threshold
    from {{ ref('jurybox', 'candidate_verdicts') }}
    left join {{ ref('jurybox', 'track_records') }} using (policy, support_bucket, verdict_position)
    cross join
        unnest(['support', 'share', 'margin', 'confidence', 'track_record'])
        with ordinality as scores (score, score_position)
    where score_value is not null
),

sums as (
    {{ threshold_sums('scored', ['policy', 'score', 'is_first_third']) }}
),

-- A track record has seen the first third's outcomes, which flatter it. Its own smoothed value is
-- the fairer forecast.
forecasts as (
    select
        policy,
        n_members,
        score,
        score_position,
        is_first_third,
        threshold,
        sum({{ exact_sum("if(score = 'track_record', score_value, is_correct::integer)") }}) over (
            partition by policy, score, is_first_third order by threshold desc
        )::double as n_expected
    from scored
    group by policy, n_members, score, score_position, is_first_third, threshold
)

select
    policy,
    score,
    n_members,
    list({ 'threshold': threshold, 'sums': sums, 'n_expected': n_expected }) filter (is_first_third) as choosing,
    list({ 'threshold': threshold, 'sums': sums }) filter (not is_first_third) as checking,
    row_number() over (order by n_members, policy <> 'full_jury', policy, score_position) as preference
from sums
inner join forecasts using (policy, score, is_first_third, threshold)
group by policy, n_members, score, score_position
