-- depends_on: {{ ref('jurybox', 'stg_problems') }}
with cells as (
    select
        item_id,
        split_part(field, ' ', 2)::integer as slice_position,
        max(value_form) as value_form,
        max(value_text) as value_text
    from {{ ref('jurybox', 'stg_item_values') }}
    where field like 'slice %'
    group by all
),

spellings as (
    select
        slice_position,
        value_form,
        first(value_text order by n_items desc, value_text asc) as slice_value,
        row_number() over (
            partition by slice_position order by {{ to_number('value_form') }} nulls last, value_form nulls last
        ) as value_position
    from (select slice_position, value_form, value_text, count(*) as n_items from cells group by all)
    group by slice_position, value_form
)

select
    cells.item_id,
    cells.slice_position,
    settings.slice_names[cells.slice_position] as slice,
    coalesce(spellings.slice_value, '(blank)') as slice_value,
    spellings.value_position
from cells
cross join {{ ref('jurybox', 'settings') }} as settings
inner join spellings
    on cells.slice_position = spellings.slice_position and cells.value_form is not distinct from spellings.value_form
