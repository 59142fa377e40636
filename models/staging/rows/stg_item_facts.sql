-- `value_form` is what two cells must share to say the same thing. It is null if unreadable.
with golds as (
    select
        item_id,
        'gold' as field,
        gold_text as value_text,
        source_file,
        source_row,
        if(
            (select range_low is null from {{ ref('jurybox', 'settings') }}),
            label_form,
            coalesce(number::varchar, label_form)
        ) as value_form
    from {{ ref('jurybox', 'stg_gold_rows') }}
    inner join {{ ref('jurybox', 'stg_labels') }} on gold_text = label_text
    where label_form is not null
)

select
    item_id,
    field,
    value_text,
    source_file,
    source_row,
    case
        when field = 'signal' or field like 'length %' then ({{ to_number('value_text') }})::varchar
        when field = 'time'
            then coalesce(
                {{ to_number('value_text') }},
                -- The cast alone would take the day of 01/02/23 for the year.
                if(regexp_matches(value_text, '^[0-9]{4}'), epoch(try_cast(value_text as timestamptz)), null)
            )::varchar
        when field = 'chance' then ({{ to_chance('value_text') }})::varchar
        when field like 'slice %' or field = 'system' then {{ name_form('value_text') }}
        else value_text
    end as value_form
from {{ ref('jurybox', 'stg_item_values') }}
where field <> 'gold' and field not like 'rating %'
union all
select *
from golds
