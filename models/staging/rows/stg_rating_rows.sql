{%- set mapping = column_mapping() -%}
{%- set cells = mapping.cells -%}

with rows_of_people as (
    select
        {{ joined_cells(cells['item']) }} as item_id,
        {{ joined_cells(cells['judge']) }} as rater_text,
        {{ joined_cells(cells['label']) }} as rating_text,
        -- A person's row need not say which order was shown.
        coalesce({{ is_swapped(joined_cells(cells['order'])) }}, false) as is_swapped,
        judged._source_file as source_file,
        judged._source_row as source_row
    from {{ mapping.rated }} as judged
    left join {{ mapping.listed }} as listed on {{ mapping.judged_id }} = {{ mapping.listed_id }}  -- noqa: AL05
)

select
    * exclude (rater_text),
    min(rater_text) over (partition by {{ name_form('rater_text') }}) as rater
from rows_of_people
where rating_text is not null and item_id in (select item_id from {{ ref('jurybox', 'stg_item_values') }})
union all
select
    item_id,
    value_text,
    false,
    source_file,
    source_row,
    list_extract(
        [{% for name in study_names('gold') %}{{ sql_text(name) }}, {% endfor %}]::varchar[],
        split_part(field, ' ', 2)::integer
    )
from {{ ref('jurybox', 'stg_item_values') }}
where field like 'rating %' and value_text is not null
