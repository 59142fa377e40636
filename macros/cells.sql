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
    The columns of one answer. `cells` maps each study key to the SQL for its columns.
    The levels travel as one string, split on a control character, which is far cheaper than a list.
#}
{% macro answer_columns(cells) -%}
    {{ joined_cells(cells['item']) }} as item_id,
    {{ joined_cells(cells['judge'] or ["'all'"]) }} as judge_text,
    {{ joined_cells(cells['factors'] or ["'all'"], 'chr(31)') }} as levels_text,
    {{ joined_cells(cells['label'] or cells['correct']) }} as label_text,
    {{ joined_cells(cells['weight'] or ["'1'"]) }} as weight_text,
    {{ joined_cells(cells['confidence']) }} as confidence_text,
    {{ joined_cells(cells['cost']) }} as cost_text
{%- endmacro %}
