-- A judge's two answers to a pair, side by side and turned back.
with answers as (
    select distinct condition, judge, item_id, is_swapped, label_position
    from {{ ref('jurybox', 'stg_answers') }}
    where call_position = 1 and {{ applies('pairs') }}
)

select
    condition,
    judge,
    item_key,
    cluster_key,
    gold_position,
    count(*) as n_answers,
    min(label_position) filter (not is_swapped) as original,
    min(label_position) filter (is_swapped) as swapped,
    count(*) filter (label_position in (side_a, side_b)) as n_sides,
    count(*) filter (label_position = if(is_swapped, side_b, side_a)) as n_first,
    min(case sign(length_lead_of_a) when 1 then side_a when -1 then side_b end) as longer,
    bool_or(gold_position in (side_a, side_b)) as is_gold_a_side
from answers
inner join {{ ref('jurybox', 'stg_items') }} using (item_id)
cross join {{ ref('jurybox', 'stg_sides') }}
group by condition, judge, item_key, cluster_key, gold_position
