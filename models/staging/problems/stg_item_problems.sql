with conflicts as (
    select
        item_id,
        field
    from {{ ref('jurybox', 'stg_item_facts') }}
    group by all
    having min(value_form) <> max(value_form)
),

undrawn as (
    select item_id from {{ ref('jurybox', 'stg_golds') }}
    except
    select item_id from {{ ref('jurybox', 'stg_gold_corrections') }} where value_text is not null and is_drawn
),

problems as (
    select
        source_file,
        source_row,
        case
            when conflicts.field is not null then 'conflicting_' || split_part(field, ' ', 1)
            when field in ('cluster', 'system') and value_form is null then 'blank_' || field
            when field = 'chance' and value_form is null and item_id in (select item_id from undrawn) then 'bad_chance'
            when field in ('signal', 'time') and value_form is null
                then if(value_text is null, 'blank_', 'bad_') || field
            when field = 'listed_as' and value_form is null and settings.has_item_file then 'unlisted_item'
            when field = 'gold' and value_form = 'out of range' and range_low is not null then 'out_of_range_gold'
            when field = 'gold' and scale.label is null and range_low is null then 'off_scale_gold'
            when field like 'length %' and value_form is null then 'bad_length'
        end as rule,
        concat_ws(': ', item_id, value_text) as example
    from {{ ref('jurybox', 'stg_item_facts') }}
    cross join {{ ref('jurybox', 'settings') }} as settings
    left join conflicts using (item_id, field)
    left join {{ ref('jurybox', 'scale') }} as scale on if(field = 'gold', value_form, null) = scale.label_form
    union all
    select
        source_file,
        source_row,
        case
            when listed_as is null then 'blank_item'
            when listed_as not in (
                select value_form
                from {{ ref('jurybox', 'stg_item_facts') }}
                where field = 'listed_as' and value_form is not null
            ) then 'unjudged_item'
            when row_number() over (partition by listed_as order by source_file, source_row) > 1 then 'repeated_item'
        end as rule,
        listed_as as example
    from {{ ref('jurybox', 'stg_listed_items') }}
    union all
    select
        source_file,
        source_row,
        case
            when value_text is null then null
            when item_id is null or item_id not in (select item_id from {{ ref('jurybox', 'stg_item_values') }})
                then 'unknown_corrected_item'
            when not is_drawn then 'corrected_gold'
            when {{ to_chance('chance_text') }} is null then 'bad_chance'
            when round_text is not null and {{ to_number('round_text') }} is null then 'bad_round'
        end as rule,
        concat_ws(': ', item_id, value_text) as example
    from {{ ref('jurybox', 'stg_gold_corrections') }}
    union all
    select
        source_file,
        source_row,
        'float_id' as rule,
        item_id as example
    from {{ ref('jurybox', 'stg_item_facts') }}
    where
        field = 'item'
        and regexp_matches(item_id, '[0-9][.]0(/|$)')
        and regexp_replace(item_id, '[.]0(/|$)', '\1', 'g')
        in (select item_id from {{ ref('jurybox', 'stg_item_facts') }})
)

select *
from problems
where rule is not null
