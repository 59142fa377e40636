-- depends_on: {{ ref('jurybox', 'stg_problems') }}
with cells as (
    select
        item_id,
        max(value_form) filter (field = 'system') as system_form,
        max(value_text) filter (field = 'system') as system_text
    from {{ ref('jurybox', 'stg_item_values') }}
    where field in ('item', 'system')
    group by all
),

systems as (
    select
        system_form,
        coalesce(first(system_text order by n_items desc, system_text asc), 'all') as system,
        row_number() over (order by {{ to_number('system_form') }} nulls last, system_form)::integer as system_key
    from (select system_form, system_text, count(*) as n_items from cells group by all)
    group by system_form
)

select cells.item_id, systems.system, systems.system_key
from cells
inner join systems on cells.system_form is not distinct from systems.system_form
