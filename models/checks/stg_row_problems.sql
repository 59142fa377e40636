{%- set mapping = column_mapping() -%}
{%- set cells = mapping.cells -%}

with marks as (
    select '' as column_name, '' as source_file, 0::bigint as source_row
    where false
    {% for name in mapping.unused -%}
        union all
        select {{ sql_text(name) }}, _source_file, _source_row
        from {{ mapping.counted }}
        where
            {{ mark_kind(sql_text(name)) }} is not null
            and {{ is_marked(mark_kind(sql_text(name)), sql_name(name)) }}
    {% endfor %}
),

-- A `success` that follows from the answer is the judge's verdict again.
results as (
    select column_name
    from (
        select column_name, count(*) = min(labels.n_answers) as marks_each
        from marks
        inner join {{ ref('jurybox', 'stg_answers') }} using (source_file, source_row)
        inner join {{ ref('jurybox', 'stg_labels') }} as labels using (label_text)
        where {{ mark_kind('column_name') }} = 'maybe success'
        group by column_name, label_text
    )
    group by all
    having bool_and(marks_each)
),

left_out as (
    select '' as rule, '' as source_file, 0::bigint as source_row
    where false
    {% for rule, before, after in mapping.steps -%}
        union all
        select '{{ rule }}', _source_file, _source_row
        from {{ before }}
        anti join {{ after }} using (_source_file, _source_row)
    {% endfor %}
),

-- People's labels, in rows of their own or in the items file.
labels as (
    select
        {{ joined_cells(cells['item']) }} as id,
        id in (select item_id from {{ ref('jurybox', 'stg_item_values') }}) as is_matched,
        judged._source_file as source_file,
        judged._source_row as source_row
    from {{ mapping.rated }} as judged
    left join {{ mapping.listed }} as listed on {{ mapping.judged_id }} = {{ mapping.listed_id }}  -- noqa: AL05
    where {{ joined_cells(cells['label']) }} is not null
    union all
    select
        {{ mapping.listed_id }} as id,
        id in (
            select value_form from {{ ref('jurybox', 'stg_item_values') }}
            where field = 'listed_as' and value_form is not null
        ),
        listed._source_file,
        listed._source_row
    from {{ mapping.listed }} as listed
    where
        false
        {% for cell in cells['gold'] if cell.startswith('listed.') -%}
            or {{ clean_text(cell) }} is not null
        {% endfor %}
)

select 'unused_mark' as rule, source_file, source_row, column_name as example
from marks
anti join (from {{ ref('jurybox', 'stg_answers') }} where is_failed) using (source_file, source_row)
anti join results using (column_name)
union all
select distinct rule, source_file, source_row, null from left_out
union all
select
    if(avg((is_matched is not true)::integer) over () >= 0.1, 'unmatched_labels', 'unmatched_label'),
    source_file,
    source_row,
    id
from labels
qualify is_matched is not true
{% for name in study_names('latest') -%}
    {% for table in mapping.dated -%}
        union all
        select 'bad_time', _source_file, _source_row, {{ sql_name(name) }}
        from {{ table }}
        where {{ to_time(clean_text(sql_name(name))) }} is null and {{ clean_text(sql_name(name)) }} is not null
    {% endfor -%}
{% endfor -%}
{% for cell in cells['show'] if cell.startswith('judged.') -%}
    union all
    select 'conflicting_show', min(judged._source_file), min(judged._source_row), {{ sql_text(cell[8:-1]) }}
    from {{ mapping.judged }} as judged
    left join {{ mapping.listed }} as listed on {{ mapping.judged_id }} = {{ mapping.listed_id }}  -- noqa: AL05
    group by {{ joined_cells(cells['item']) }}, {{ shown_order(cells) }}
    having min(hash({{ cell }})) filter ({{ cell }} <> '') <> max(hash({{ cell }})) filter ({{ cell }} <> '')
{% endfor -%}
