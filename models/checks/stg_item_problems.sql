{%- set mapping = column_mapping() -%}

with listed_items as (
    select {{ mapping.listed_id }} as listed_as, listed._source_file as source_file, listed._source_row as source_row
    from {{ mapping.listed }} as listed
),

judged_items as (
    select item_id, source_file, source_row from {{ ref('jurybox', 'stg_item_values') }} where field = 'item'
),

listings as (
    select item_id, value_form as listed_as, source_file, source_row
    from {{ ref('jurybox', 'stg_item_values') }}
    where field = 'listed_as' and (select has_item_file from {{ ref('jurybox', 'settings') }})
),

conflicts as (
    select item_id, field
    from {{ ref('jurybox', 'stg_item_values') }}
    group by all
    having min(value_form) <> max(value_form)
),

unmatched as (
    select
        *,
        -- What is left of an id that has been through a spreadsheet or a column of floats.
        regexp_replace({{ name_form('id') }}, '(^|/)0+([0-9])|[.]0(/|$)', '\1\2\3', 'g') as outline
    from (
        select item_id as id, true as is_judged, source_file, source_row from listings where listed_as is null
        union all
        select listed_as, false, source_file, source_row from listed_items anti join listings using (listed_as)
    )
),

-- Ids that would count as two, though they are likely one.
twins as (
    select 'float_id' as rule, floats.source_file, floats.source_row, floats.item_id as one, whole.item_id as other
    from (from judged_items where regexp_matches(item_id, '[0-9][.]0(/|$)')) as floats
    inner join judged_items as whole on regexp_replace(floats.item_id, '[.]0(/|$)', '\1', 'g') = whole.item_id
    union all
    select 'respelled_item', lost.source_file, lost.source_row, lost.id as one, spare.id as other
    from unmatched as lost
    inner join unmatched as spare using (outline)
    where lost.is_judged and not spare.is_judged
),

problems as (
    select
        case
            when conflicts.field is not null then 'conflicting_' || split_part(field, ' ', 1)
            when value_form is not null then null
            when field in ('cluster', 'system') then 'blank_' || field
            when field in ('signal', 'time') then if(value_text is null, 'blank_', 'bad_') || field
            when field = 'listed_as' and has_item_file then 'unlisted_item'
            when field like 'length %' then 'bad_length'
        end as rule,
        source_file,
        source_row,
        concat_ws(': ', item_id, value_text) as example
    from {{ ref('jurybox', 'stg_item_values') }}
    cross join {{ ref('jurybox', 'settings') }}
    left join conflicts using (item_id, field)
    union all
    select
        case
            when listed_as is null then 'blank_item'
            when listed_as not in (select listed_as from listings where listed_as is not null) then 'unjudged_item'
            when row_number() over (partition by listed_as order by source_file, source_row) > 1 then 'repeated_item'
        end,
        source_file,
        source_row,
        listed_as
    from listed_items
)

select *
from problems
where rule is not null
union all
select rule, source_file, source_row, concat('“', one, '” and “', other, '”')
from twins
cross join {{ ref('jurybox', 'settings') }}
where not {{ are_both_listed('one', 'other', 'distinct_names') }}
union all
select 'giant_cluster', null, null, format('{:,} of {:,} items', max(n_items), sum(n_items)::bigint)
from (
    select count(*) as n_items from {{ ref('jurybox', 'stg_item_values') }} where field = 'cluster' group by value_form
)
having 3 * max(n_items) > sum(n_items) and max(n_items) > 1
