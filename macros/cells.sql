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
    The columns of one answer. `cells` maps each study key to the SQL for its columns, and
    `pattern` is the study's `extract` as SQL, if it has one.
    The levels travel as one string, split on a control character, which is far cheaper than a list.
#}
{% macro answer_columns(cells, pattern) -%}
    {{ joined_cells(cells['item']) }} as item_id,
    {{ joined_cells(cells['judge'] or ["'all'"]) }} as judge_text,
    {{ joined_cells(cells['factors'] or ["'all'"], 'chr(31)') }} as levels_text,
    {{ extracted(joined_cells(cells['label'] or cells['correct']), pattern) }} as label_text,
    {{ joined_cells(cells['weight'] or ["'1'"]) }} as weight_text,
    {{ joined_cells(cells['confidence']) }} as confidence_text,
    {{ joined_cells(cells['cost']) }} as cost_text,
    {{ joined_cells(cells['order']) }} as order_text,
    {{ is_swapped(joined_cells(cells['order'])) if cells['order'] else 'false' }} as is_swapped
{%- endmacro %}

{#
    The first group of the pattern's last match, or the text itself without a match. DuckDB's
    regular expressions never backtrack, so no pattern can hang a build.
#}
{% macro extracted(text, pattern) -%}
    {%- if pattern -%}
        coalesce({{ clean_text('regexp_extract_all(' ~ text ~ ', ' ~ pattern ~ ', 1)[-1]') }}, {{ text }})
    {%- else -%}
        {{ text }}
    {%- endif -%}
{%- endmacro %}
