with levels as (
    select
        scored_key,
        score,
        score_value,
        count(*) as n_items,
        count(*) filter (is_decided) as n_decided,
        sum(label_weight) as level_weight,
        {{ weight_of('is_correct') }} as correct_weight,
        {{ weight_of('is_decided and not is_correct') }} as wrong_weight
    from {{ ref('jurybox', 'scored_verdicts') }}
    group by scored_key, score, score_value
),

running as (
    select
        *,
        sum(level_weight) over downward as weight_from_top,
        sum(correct_weight) over downward as correct_from_top,
        sum(level_weight) over whole as all_weight,
        count(*) over whole as n_levels
    from levels
    window
        whole as (partition by scored_key, score),
        downward as (partition by scored_key, score order by score_value desc)
)

select
    *,
    -- Every distinct score is a threshold, up to 200. Past that, each half percent of coverage has one.
    min(score_value) over (
        partition by scored_key, score, if(n_levels <= 200, score_value, ceil(200 * weight_from_top / all_weight))
    ) as threshold
from running
