select
    condition,
    score,
    score_value,
    count(*) as n_items,
    count(*) filter (is_correct) as n_correct,
    (sum(count(*)) over downward)::bigint as n_items_from_top,
    (sum(count(*) filter (is_correct)) over downward)::bigint as n_correct_from_top,
    (sum(count(*)) over whole)::bigint as n_all_items,
    (sum(count(*) filter (is_correct)) over whole)::bigint as n_all_correct,
    count(*) over whole as n_levels
from {{ ref('jurybox', 'scored_verdicts') }}
group by condition, score, score_value
window
    whole as (partition by condition, score),
    downward as (partition by condition, score order by score_value desc)
