with levels as (
    select
        scored_key,
        score,
        score_value,
        count(*) as n_items,
        count(*) filter (is_correct) as n_correct,
        (sum(count(*)) over downward)::bigint as n_items_from_top,
        (sum(count(*) filter (is_correct)) over downward)::bigint as n_correct_from_top,
        (sum(count(*)) over whole)::bigint as n_all_items,
        (sum(count(*) filter (is_correct)) over whole)::bigint as n_all_correct,
        count(*) filter (is_decided and not is_correct) as n_wrong,
        count(*) filter (is_decided) as n_decided,
        count(*) over whole as n_levels
    from {{ ref('jurybox', 'scored_verdicts') }}
    group by scored_key, score, score_value
    window
        whole as (partition by scored_key, score),
        downward as (partition by scored_key, score order by score_value desc)
)

select
    *,
    -- Every distinct score is a threshold, up to 200. Past that, each half percent of coverage has one.
    min(score_value) over (
        partition by
            scored_key, score, if(n_levels <= 200, n_items_from_top, ceil(200 * n_items_from_top / n_all_items))
    ) as threshold
from levels
