{#- The file names its columns as the study does, or as the suspect_gold mart and `jurybox sample` do. -#}
{%- set table = input('gold_corrections') -%}
{%- set columns = named_cells(table, 'corrections') -%}
{%- set gold_name = study_names('gold') | join | lower -%}
{%- set item_cells = [] -%}
{%- for name in study_names('item') -%}
    {%- do item_cells.append(columns.get(name | lower, 'null')) -%}
{%- endfor -%}

-- jurybox's own CSV files put an apostrophe before what a spreadsheet would run.
with cells as (
    select
        corrections._source_file as source_file,
        corrections._source_row as source_row,
        {{ unescaped(joined_cells(item_cells)) }} as id_of_parts,
        {{ unescaped(clean_text(columns.get('item_id', 'null'))) }} as whole_id,
        {{ unescaped(clean_text(columns.get(gold_name) or columns.get('gold', 'null'))) }} as value_text,
        {{ clean_text(columns.get('label_probability', 'null')) }} as chance_text,
        {{ clean_text(columns.get('label_round', 'null')) }} as round_text
    from {{ table.rows }} as corrections
)

select
    source_file,
    source_row,
    if(
        id_of_parts in (select item_id from {{ ref('jurybox', 'stg_item_values') }}),
        id_of_parts,
        coalesce(whole_id, id_of_parts)
    ) as item_id,
    value_text,
    chance_text,
    round_text,
    -- A drawn row is an item's first label, which a row without a probability may correct in turn.
    chance_text is not null as is_drawn
from cells
