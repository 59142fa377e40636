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
    from {{ ref('jurybox', 'stg_answers') }} as answers
    anti join (from {{ ref('jurybox', 'stg_repeats') }} where is_extra) on answers.rowid = answer_rowid
    where error_rule is not null or is_failed or bad_confidence is not null or bad_cost is not null
),

problems as (
    select
        source_file,
        source_row,
        unnest([
            { 'rule': error_rule, 'example': error_text },
            { 'rule': if(is_failed and label_text is null, 'blank_answer', null), 'example': null },
            { 'rule': if(is_failed and label_text is not null, off_rule, null), 'example': label_text },
            { 'rule': if(bad_confidence is not null, 'bad_confidence', null), 'example': bad_confidence },
            { 'rule': if(bad_cost is not null, 'bad_cost', null), 'example': bad_cost }
        ]) as problem
    from checked_rows
    cross join (
        select if(range_low is null, 'off_scale_answer', 'out_of_range_answer') as off_rule
        from {{ ref('jurybox', 'settings') }}
    )
)

select
    problem.rule,
    source_file,
    source_row,
    problem.example
from problems
where problem.rule is not null
union all
select
    if(is_conflict, 'conflicting_answers', 'repeated_row') as rule,
    source_file,
    source_row,
    concat(item_id, ', ', judge, ', ', condition, if(is_conflict, ': ' || label_text, '')) as example
from {{ ref('jurybox', 'stg_repeats') }}
where is_conflict or is_extra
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
