{%- set mapping = column_mapping() -%}
{%- set cells = mapping.cells -%}

with given as (
    from {{ ref('jurybox', 'stg_gold_looks') }}
    qualify rank() over (partition by item_id order by precedence desc) = 1
),

rows_of_people as (
    select
        {{ joined_cells(cells['item']) }} as item_id,
        {{ joined_cells(cells['label']) }} as label_text,
        judged._source_file as source_file,
        judged._source_row as source_row,
        -- A person's row need not say which order was shown.
        coalesce({{ is_swapped(joined_cells(cells['order'])) }}, false) as is_swapped,
        {{ joined_cells(cells['judge']) }} as rater_text
    from {{ mapping.rated }} as judged
    left join {{ mapping.listed }} as listed on {{ mapping.judged_id }} = {{ mapping.listed_id }}  -- noqa: AL05
),

ratings as (
    select
        * exclude (rater_text),
        min(rater_text) over (partition by {{ name_form('rater_text') }}) as rater
    from rows_of_people
    where label_text is not null and item_id in (select item_id from {{ ref('jurybox', 'stg_item_values') }})
    union all
    select
        item_id,
        value_text,
        source_file,
        source_row,
        false,
        list_extract(
            [{% for name in study_names('gold') %}{{ sql_text(name) }}, {% endfor %}]::varchar[],
            split_part(field, ' ', 2)::integer
        )
    from {{ ref('jurybox', 'stg_item_values') }}
    where field like 'rating %' and value_text is not null
)

select item_id, label_text, source_file, source_row, is_swapped, rater, true as is_rating
from ratings
union all
select item_id, label_text, source_file, source_row, false, null, false
from given
