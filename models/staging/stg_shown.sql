{%- set mapping = column_mapping() -%}
{%- set cells = mapping.cells -%}

with judged as (
    select distinct
        {% for cell in (cells['item'] + cells['show'] + cells['order']) | unique if cell.startswith('judged.') -%}
            {{ cell }},
        {% endfor -%}
        true as is_judged
    from {{ mapping.judged }} as judged  -- The mapped cells use the alias. -- noqa: AL05
    where {{ 'true' if cells['show'] else 'false' }}
)

select
    {% for name in shown_names() -%}
        {{ shown_cell(cells['show'][loop.index0] or 'null', cells) }} as {{ sql_name(name) }},
    {% endfor -%}
    {{ joined_cells(cells['item']) }} as item_id
from judged
left join {{ mapping.listed }} as listed on {{ mapping.judged_id }} = {{ mapping.listed_id }}  -- noqa: AL05
group by all
