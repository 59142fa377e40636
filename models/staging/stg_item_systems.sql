-- depends_on: {{ ref('jurybox', 'stg_problems') }}
{% set mapping = column_mapping() -%}
{%- set pair = mapping.cells['contestants'] -%}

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
),

battles as (
    {{ battle_sides(mapping) }}
),

-- The rows that count have the contestants in lower case, so their spelling comes from the rows as given.
spellings as (
    select {{ clean_text('cell') }} as spelling, sum(n_rows) as n_rows
    from (
        select unnest([{{ pair | join(', ') }}]::varchar[]) as cell, count(*) as n_rows
        from {{ input('judgments').rows }} as judged  -- noqa: AL05
        where {{ 'true' if pair else 'false' }}
        group by [{{ pair | join(', ') }}]::varchar[]
    )
    group by all
),

contestants as (
    select
        {{ name_form('spelling') }} as form,
        first(spelling order by n_rows desc, spelling asc) as contestant,
        row_number() over (order by form)::integer as contestant_key
    from spellings
    group by form
)

select
    cells.item_id,
    systems.system,
    systems.system_key,
    a.contestant as system_a,
    b.contestant as system_b,
    a.contestant_key as key_a,
    b.contestant_key as key_b
from cells
inner join systems on cells.system_form is not distinct from systems.system_form
left join battles using (item_id)
left join contestants as a on battles.form_a = a.form
left join contestants as b on battles.form_b = b.form
