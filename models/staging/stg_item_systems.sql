-- depends_on: {{ ref('jurybox', 'stg_problems') }}
with cells as (
    select
        item_id,
        max(value_form) filter (field = 'system') as system_form,
        max(value_text) filter (field = 'system') as system_text,
        max(value_form) filter (field = 'chance')::double as chance
    from {{ ref('jurybox', 'stg_item_facts') }}
    where field in ('item', 'system', 'chance')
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

-- Without a round of its own, each file is one, in the order in which the study lists them.
drawn as (
    select
        item_id,
        {{ to_chance('chance_text') }} as chance,
        coalesce({{ to_number('round_text') }}, list_position(corrections_names, source_file), 1) as label_round
    from {{ ref('jurybox', 'stg_gold_corrections') }}
    cross join {{ ref('jurybox', 'settings') }}
    where is_drawn and value_text is not null
    qualify row_number() over (partition by item_id order by label_round, chance) = 1
)

select
    cells.item_id,
    systems.system,
    systems.system_key,
    coalesce(drawn.chance, cells.chance, 1) as chance,
    coalesce(drawn.label_round, 0) as label_round
from cells
inner join systems on cells.system_form is not distinct from systems.system_form
left join drawn on cells.item_id = drawn.item_id
