{%- set mapping = column_mapping() -%}
{%- set cells = mapping.cells -%}
{%- set fields = item_fields(cells) -%}

-- An item's cells repeat on each of its rows, so they are cleaned only after the repeats are gone.
with judged as (
    select
        {% for cell in (fields.values() | sum(start=cells['item'])) | unique if cell.startswith('judged.') -%}
            {{ cell }},
        {% endfor -%}
        _source_file,
        min(_source_row) as _source_row
    from {{ mapping.judged }} as judged  -- The mapped cells use the alias. -- noqa: AL05
    group by all
),

item_rows as (
    select
        {{ joined_cells(cells['item']) }} as item_id,
        {{ joined_cells(cells['item'], "' + '") }} as item_parts,
        {{ mapping.listed_id }} as listed_as,
        {% for field_cells in fields.values() -%}
            {{ joined_cells(field_cells) }} as value_{{ loop.index }},
        {% endfor -%}
        judged._source_file as judged_file,
        listed._source_file as listed_file,
        listed._source_row as listed_row,
        judged._source_row as judged_row
    from judged
    left join {{ mapping.listed }} as listed on {{ mapping.judged_id }} = {{ mapping.listed_id }}
),

item_cells as (
    select
        item_id,
        judged_file,
        judged_row,
        listed_file,
        listed_row,
        unnest([
            { 'field': 'item', 'value_text': item_parts, 'is_listed': false },
            { 'field': 'listed_as', 'value_text': listed_as, 'is_listed': true },
            {% for field, field_cells in fields.items() if field_cells -%}
                {
                    'field': '{{ field }}',
                    'value_text': value_{{ (fields | list).index(field) + 1 }},
                    'is_listed': {{ field_cells[0].startswith('listed.') | lower }}
                },
            {% endfor -%}
        ], recursive := true)
    from item_rows
    where item_id is not null
),

item_values as (
    select
        item_id,
        field,
        value_text,
        if(is_listed and listed_row is not null, listed_file, judged_file) as source_file,
        min(if(is_listed and listed_row is not null, listed_row, judged_row)) as source_row
    from item_cells
    group by all
)

select
    *,
    case
        -- These are labels, which stg_labels reads.
        when field = 'gold' or field like 'rating %' then null
        when field = 'signal' or field like 'length %' then ({{ to_number('value_text') }})::varchar
        when field = 'time' then ({{ to_time('value_text') }})::varchar
        when field = 'chance' then ({{ to_chance('value_text') }})::varchar
        when field like 'slice %' or field = 'system' then {{ name_form('value_text') }}
        else value_text
    end as value_form
from item_values
