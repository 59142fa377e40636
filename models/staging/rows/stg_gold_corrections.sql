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
        {{ clean_text(columns.get('exact_id', 'null')) }} as exact_text,
        {{ unescaped(clean_text(columns.get(gold_name) or columns.get('gold', 'null'))) }} as value_text,
        {{ clean_text(columns.get('label_probability', 'null')) }} as chance_text,
        {{ clean_text(columns.get('label_round', 'null')) }} as round_text,
        lower({{ clean_text(columns.get('label_origin', 'null')) }}) as origin_text
    from {{ table.rows }} as corrections
),

items as (
    select distinct item_id from {{ ref('jurybox', 'stg_item_values') }}
    where exists (from cells)
),

named as (
    select
        *,
        case
            when exact_text is not null then {{ returned_id('whole_id', 'exact_text') }}
            when id_of_parts in (select item_id from items) then id_of_parts
            else coalesce(whole_id, id_of_parts)
        end as named_id,
        -- One number that no spreadsheet would write, such as 007, shows that the file's ids were kept as text.
        bool_or(
            {{ sheet_number('whole_id') }} is not null
            and regexp_matches(whole_id, '^0[0-9]|[.][0-9]*[1-9]0+$|[eE][0-9]|^[0-9]{15,}[1-9]$')
        ) over (partition by source_file) as is_kept_as_text
    from cells
),

-- Without `exact_id`, 21.1 may be what a spreadsheet made of another item, 21.10.
twins as (
    select
        named.source_file,
        named.source_row,
        min(items.item_id) as twin_id
    from named
    inner join items on {{ sheet_number('named.whole_id') }} = {{ sheet_number('items.item_id') }}
    where
        named.exact_text is null
        and not named.is_kept_as_text
        and named.named_id = named.whole_id
        and items.item_id <> named.whole_id
    group by all
),

checked as (
    select
        *,
        case
            when exact_text is not null and named_id is null then 'mismatched_id'
            when twin_id is not null then 'ambiguous_id'
        end as id_problem
    from named
    left join twins using (source_file, source_row)
),

battles as (
    select item_id as named_id, form_a, form_b from ({{ battle_sides(column_mapping()) }})
    where exists (from cells)
)

select
    source_file,
    source_row,
    -- A row in doubt names no item, which stops the build.
    if(id_problem is null, named_id, null) as item_id,
    {% set sides = study_names('sides') if study_names('contestants') else [] -%}
    {% if sides -%}
        -- A battle's label may name the system that won.
        case
            when {{ has_value('value_text', sides) }} then value_text
            when {{ name_form('value_text') }} = form_a then {{ sql_text(sides[0]) }}
            when {{ name_form('value_text') }} = form_b then {{ sql_text(sides[1]) }}
            else value_text
        end as value_text,
    {% else -%}
        value_text,
    {% endif -%}
    chance_text,
    round_text,
    {{ to_chance('chance_text') }} as chance,
    coalesce(origin_text, if(chance_text is null, 'correction', 'sample')) as label_origin,
    -- Without a round of its own, each file is one, in the order in which the study lists them.
    coalesce({{ to_number('round_text') }}, list_position(corrections_names, source_file), 1) as label_round,
    -- A drawn row is an item's first label, which a review or a correction may replace in turn.
    chance_text is not null and label_origin not in ('review', 'correction') as is_drawn,
    chance_text is not null and label_origin = 'review' as is_review,
    id_problem,
    concat_ws(' or ', whole_id, exact_text, twin_id) as id_example
from checked
left join battles using (named_id)
cross join {{ ref('jurybox', 'settings') }}
