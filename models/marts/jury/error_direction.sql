with items as (
    select
        condition,
        item_key,
        gold,
        gold_position,
        label_weight,
        sum(n_answers) as n_wrong,
        coalesce(sum(n_answers) filter (label_position < gold_position), 0) as n_low,
        n_wrong - n_low as n_high,
        n_wrong * (n_wrong - 1) // 2 as n_pairs,
        if(
            is_ordered, (n_low * (n_low - 1) + n_high * (n_high - 1)) // 2, sum(n_answers * (n_answers - 1) // 2)
        ) as n_alike
    from {{ ref('jurybox', 'jury_vote_counts') }}
    inner join {{ ref('jurybox', 'stg_items') }} using (item_key)
    inner join {{ ref('jurybox', 'label_weights') }} using (item_key)
    cross join {{ ref('jurybox', 'voting_rules') }}
    where label_position not in (gold_position, {{ split_position() }}) and {{ applies('agreement') }}
    group by condition, item_key, gold, gold_position, label_weight, is_ordered
)

select
    condition,
    gold,
    sum(n_wrong)::bigint as n_wrong_answers,
    if(is_ordered, sum(n_low), null)::bigint as n_too_low,
    if(is_ordered, sum(n_high), null)::bigint as n_too_high,
    sum(n_pairs)::bigint as n_wrong_pairs,
    sum(n_alike)::bigint as n_same_direction,
    sum(label_weight * n_alike) / nullif(sum(label_weight * n_pairs), 0) as same_direction_rate,
    {{ notes({'n_wrong_pairs = 0': 'No two judges were wrong on one item.'}) }} as note,
    if(is_ordered, sum(label_weight * n_low) / sum(label_weight * n_wrong), null) as too_low_rate
from items
cross join {{ ref('jurybox', 'voting_rules') }}
inner join {{ ref('jurybox', 'conditions') }} using (condition)
group by condition, condition_position, gold, gold_position, is_ordered
order by condition_position, gold_position
