with checked_rows as (
    select
        source_file,
        source_row,
        case
            when item_id is null then 'blank_item'
            when judge is null then 'blank_judge'
            when condition is null then 'blank_level'
            when is_swapped is null then 'bad_order'
            when lower(judge) = 'jury' then 'judge_called_jury'
            when weight is null and not is_failed then 'bad_weight'
        end as error_rule,
        is_failed,
        label_text,
        case error_rule when 'bad_weight' then weight_text when 'bad_order' then order_text end as error_text,
        if(confidence is null, confidence_text, null) as bad_confidence,
        if(cost is null, cost_text, null) as bad_cost
    from ({{ without_duplicates(ref('jurybox', 'stg_answers'), ref('jurybox', 'stg_duplicates')) }})
    where error_rule is not null or is_failed or bad_confidence is not null or bad_cost is not null
),

problems as (
    select
        source_file,
        source_row,
        unnest([
            { 'rule': error_rule, 'example': error_text },
            { 'rule': if(is_failed and label_text is null, 'blank_answer', null), 'example': null },
            { 'rule': if({{ is_failure('label_text') }}, 'failed_call', null), 'example': label_text[10:-2] },
            {
                'rule': if(is_failed and not {{ is_failure('label_text') }}, off_rule, null),
                'example': label_text
            },
            { 'rule': if(bad_confidence is not null, 'bad_confidence', null), 'example': bad_confidence },
            { 'rule': if(bad_cost is not null, 'bad_cost', null), 'example': bad_cost }
        ]) as problem
    from checked_rows
    cross join (
        select if(range_low is null, 'off_scale_answer', 'out_of_range_answer') as off_rule
        from {{ ref('jurybox', 'settings') }}
    )
),

numbers as (
    select
        unnest(['weight', 'cost']) as field,
        unnest([weight_text, cost_text]) as number_text,
        source_file,
        min(source_row) as source_row
    from {{ ref('jurybox', 'stg_judgment_rows') }}
    where contains(weight_text, ',') or contains(cost_text, ',')
    group by weight_text, cost_text, source_file
)

select problem.rule, source_file, source_row, problem.example
from problems
where problem.rule is not null
union all
select
    if(is_conflict, 'conflicting_answers', 'repeated_row') as rule,
    source_file,
    source_row,
    concat(item_id, ', ', judge, ', ', condition, if(is_conflict, ': ' || label_text, '')) as example
from {{ ref('jurybox', 'stg_duplicates') }}
where is_conflict or is_extra
union all
-- 1,234 is a fraction in a column that elsewhere shows a decimal comma. Otherwise nobody can tell.
select 'ambiguous_number', source_file, source_row, field || ' ' || number_text
from numbers
where contains(number_text, ',')
qualify
    bool_and(regexp_matches(number_text, '^[^0-9,]*[1-9][0-9]{0,2},[0-9]{3}[^0-9]*$'))
        over (partition by field, source_file)
union all
select 'unpriced_judge', null, null, judge
from {{ ref('jurybox', 'stg_answers') }}
where judge is not null
group by judge
qualify count(cost) = 0 and max(count(cost)) over () > 0
union all
select 'no_rows', null, null, null
where not exists (from {{ ref('jurybox', 'stg_judgment_rows') }})
union all
select 'confidence_out_of_100', null, null, null
from {{ ref('jurybox', 'stg_confidence_unit') }}
where confidence_unit = 100
union all
select 'correct_never_varies', null, null, null
from (
    select count(distinct means_correct) as n_values
    from {{ ref('jurybox', 'stg_answers') }}
    where means_correct is not null
    group by item_id
    having count(*) > 1
)
having count(*) >= 30 and max(n_values) = 1
