-- A constant answer to a pair names a slot as shown, so in both orders it earns a half.
with sided as (
    select
        item_key,
        unnest([side_a, side_b]) as constant_position,
        unnest([first_share, 1 - first_share]) as credit
    from {{ ref('jurybox', 'showings') }}
    cross join {{ ref('jurybox', 'stg_sides') }}
)

select
    item_key,
    coalesce(sided.constant_position, gold_position) as constant_position,
    coalesce(sided.credit, 1) as credit
from {{ ref('jurybox', 'stg_items') }}
left join sided using (item_key)
where is_scored
