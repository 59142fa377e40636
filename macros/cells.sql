{#
    Several cells read as one value, which is null if any of them is blank.
    `cells` holds SQL expressions.
#}
{% macro joined_cells(cells, separator="'/'") -%}
    {%- for cell in cells -%}
        {{ clean_text(cell) }}{{ ' || ' ~ separator ~ ' || ' if not loop.last }}
    {%- else -%}
        cast(null as varchar)
    {%- endfor -%}
{%- endmacro %}

{#
    The columns of one answer, besides the answer itself. `cells` maps each study key to the SQL for its columns.
    The levels travel as one string, split on a control character, which is far cheaper than a list.
#}
{% macro answer_columns(cells) -%}
    {{ joined_cells(cells['item']) }} as item_id,
    {% set judge = joined_cells(cells['judge'] or ["'all'"]) -%}
    {% if cells['repeat'] and cells['repeat'] == cells['judge'] -%}
        {{ without_call_suffix(judge) }} as judge_text,
    {% else -%}
        {{ judge }} as judge_text,
    {% endif -%}
    coalesce({{ joined_cells(cells['repeat']) }}, '') as repeat_text,
    {{ joined_cells(cells['factors'] or ["'all'"], 'chr(31)') }} as levels_text,
    {{ joined_cells(cells['weight'] or ["'1'"]) }} as weight_text,
    {{ joined_cells(cells['confidence']) }} as confidence_text,
    {{ joined_cells(cells['cost']) }} as cost_text,
    {{ joined_cells(cells['order']) }} as order_text,
    {{ is_swapped(joined_cells(cells['order'])) if cells['order'] else 'false' }} as is_swapped
{%- endmacro %}

{#
    A `table` with a column for each of the `judges`, given a row for each instead. `kept` names the columns
    to repeat, and `made` the two new ones, for the judge and its answer. A blank cell of an `optional` judge
    means that it was not asked. `columns` has the table's own names for the judges' columns.
#}
{% macro lengthened(table, kept, made, judges, columns, optional) -%}
    select *
    from (
        select
            {% for name in kept %}{{ sql_name(name) }}, {% endfor %}_source_file, _source_row, _source_sha256,
            unnest([{% for name in judges %}{{ sql_text(name) }}, {% endfor %}]) as {{ sql_name(made[0]) }},
            unnest([{% for name in columns %}wide.{{ sql_name(name) }}, {% endfor %}]) as {{ sql_name(made[1]) }}
        from {{ table }} as wide
    )
    {% if optional -%}
        where
            {{ clean_text(sql_name(made[1])) }} is not null
            or {{ sql_name(made[0]) }} not in ({% for name in optional %}{{ sql_text(name) }}, {% endfor %})
    {%- endif %}
{%- endmacro %}

{# Each answer once. The tables are like stg_answers and stg_duplicates. #}
{% macro without_duplicates(answers, duplicates) -%}
    from {{ answers }}
    anti join (from {{ duplicates }} where not is_extra) using (condition, item_id, judge, call_position, is_swapped)
    union all
    select * exclude (is_extra, is_conflict) from {{ duplicates }} where not is_extra
{%- endmacro %}
