-- Where the judges saw the better answer. That, unlike the side it is stored on, can sway them.
select
    item_key,
    avg(((gold_position = side_a) <> is_swapped)::integer)::decimal(7, 6) as first_share
from {{ ref('jurybox', 'stg_answers') }}
inner join {{ ref('jurybox', 'stg_items') }} using (item_id)
cross join {{ ref('jurybox', 'stg_sides') }}
where call_position = 1 and gold_position in (side_a, side_b) and {{ applies('pairs') }}
group by item_key
