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

named as (
    select
        * exclude (rater_text),
        min(rater_text) over (partition by {{ name_form('rater_text') }}) as rater
    from rows_of_people
    where label_text is not null and item_id in (select item_id from {{ ref('jurybox', 'stg_item_values') }})
),

-- Votes on battles are often anonymous. A name that gives one showing two answers stands for several people.
crowds as (
    select rater
    from named
    where {{ 'true' if cells['contestants'] else 'false' }}
    group by rater, item_id, is_swapped
    having count(distinct {{ name_form('label_text') }}) > 1
),

crowd_votes as (
    select
        *,
        row_number() over (partition by item_id, rater, is_swapped, label_text order by source_file, source_row) as copy
    from named
    semi join crowds using (rater)
),

ratings as (
    select *, false as is_of_crowd from named anti join crowds using (rater)
    union all
    select
        * exclude (copy, rater),
        -- Numbered by lot, so that neither the order of the rows nor the answer says who is who.
        rater || coalesce(' #' || nullif(row_number() over (
            partition by item_id, rater order by md5(concat_ws(' ', item_id, is_swapped, label_text, copy))
        ), 1), ''),
        true
    from crowd_votes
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
        ),
        false
    from {{ ref('jurybox', 'stg_item_values') }}
    where field like 'rating %' and value_text is not null
)

select item_id, label_text, source_file, source_row, is_swapped, rater, true as is_rating, is_of_crowd
from ratings
union all
select item_id, label_text, source_file, source_row, false, null, false, false
from given
