-- Every point of a curve rests on the same items: those with as many calls as most of the repeated ones had.
with sized as (
    select
        *,
        least(quantile_disc(n_calls, 0.5) over (partition by condition, judge), {{ max_repeats() }}) as n_taken
    from {{ ref('jurybox', 'repeated_items') }}
    where (select has_labels from {{ ref('jurybox', 'settings') }})
),

items as (
    select
        condition,
        judge,
        item_key,
        sized.cluster_key,
        item_weight,
        if(is_sampled, label_weight, 0) as label_weight,
        coalesce(studied.gold_position, 0) as gold_position,
        coalesce(gold_number, 'nan') as gold_number,
        list_transform(calls[:n_taken], lambda taken: coalesce(taken.label_position, 0)) as labels,
        list_transform(calls[:n_taken], lambda taken: coalesce(taken.number, 'nan')) as scores
    from sized
    inner join {{ ref('jurybox', 'item_weights') }} using (item_key)
    inner join {{ ref('jurybox', 'stg_items') }} as studied using (item_key)
    left join {{ ref('jurybox', 'folds') }} using (item_key)
    where n_calls >= n_taken
)

select
    items.*,
    is_ordered,
    {{ applies('score_choices') }} as has_scores,
    {{ catch_term('catch_positions') }} as catch_positions
from items
cross join (select is_ordered from {{ ref('jurybox', 'voting_rules') }})
order by condition, judge, item_key
