with counts as (
    select
        condition,
        'jury' as decider,
        gold_position,
        verdict_position as label_position,
        count(*) as n_items,
        sum(label_weight) as total_weight
    from {{ ref('jurybox', 'jury_outcomes') }}
    group by all
    union all
    select
        condition,
        judge,
        gold_position,
        nullif(label_position, {{ split_position() }}),
        sum(n_items)::bigint,
        sum(total_weight)
    from {{ ref('jurybox', 'judge_confusion_counts') }}
    group by all
)

select
    condition,
    decider,
    golds.label as gold,
    answers.label,
    n_items,
    total_weight / sum(total_weight) over (partition by condition, decider, gold_position) as share_of_gold
from counts
inner join {{ ref('jurybox', 'scale') }} as golds on counts.gold_position = golds.label_position
left join {{ ref('jurybox', 'scale') }} as answers on counts.label_position = answers.label_position
order by condition, decider, gold_position, answers.label_position
