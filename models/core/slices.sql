with memberships as (
    select
        item_key,
        unnest([
            { 'slice': 'all', 'slice_value': 'all', 'sort_order': [-2, 0] },
            { 'slice': 'gold', 'slice_value': gold, 'sort_order': [-1, gold_position] },
            { 'slice': 'difficulty', 'slice_value': difficulty, 'sort_order': [0, difficulty_position] },
            {
                'slice': 'raters agreed',
                'slice_value': ['one rater', 'little', 'mostly', 'fully'][consensus_position],
                'sort_order': [1000, -consensus_position]
            }
        ], recursive := true)
    from {{ ref('jurybox', 'stg_items') }}
    left join {{ ref('jurybox', 'difficulty_bands') }} on gold_position = label_position
    where is_scored
    union all
    select
        item_key,
        slice,
        slice_value,
        [slice_position, value_position] as sort_order
    from {{ ref('jurybox', 'stg_item_slices') }}
    inner join (select item_id, item_key from {{ ref('jurybox', 'stg_items') }} where is_scored) using (item_id)
)

select
    slice,
    slice_value,
    row_number() over (order by min(sort_order))::integer as slice_key,
    list(item_key) as item_keys,
    if(min(sort_order[1]) in (-1, 0, 1000), {{ heaviest_label() }}, 0) as unseen_weight
from memberships
where slice_value is not null
group by slice, slice_value
