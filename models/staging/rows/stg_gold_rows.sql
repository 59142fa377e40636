with corrections as (
    select
        item_id,
        value_text,
        source_file,
        source_row
    from {{ ref('jurybox', 'stg_gold_corrections') }}
    where value_text is not null
    qualify is_drawn = bool_and(is_drawn) over (partition by item_id)
)

select
    item_id,
    value_text as gold_text,
    source_file,
    source_row
from {{ ref('jurybox', 'stg_item_values') }}
anti join corrections using (item_id)
where field = 'gold' and value_text is not null
union all
select *
from corrections
