{#- The file names its columns as the study does, or as the suspect_gold mart does. -#}
{%- set table = input('gold_corrections') -%}
{%- set columns = named_cells(table, 'corrections') -%}
{%- set item_names = study_names('item') | map('lower') | list -%}
{%- set gold_name = study_names('gold') | join | lower -%}
{%- set item_cells = [] -%}
{%- for name in (['item_id'] if item_names | reject('in', columns) | list else item_names) -%}
    {%- do item_cells.append(columns.get(name, 'null')) -%}
{%- endfor -%}

select
    corrections._source_file as source_file,
    corrections._source_row as source_row,
    -- jurybox's own CSV files put an apostrophe before what a spreadsheet would run.
    {{ unescaped(joined_cells(item_cells)) }} as item_id,
    {{ unescaped(clean_text(columns.get(gold_name) or columns.get('gold', 'null'))) }} as value_text
from {{ table.rows }} as corrections
