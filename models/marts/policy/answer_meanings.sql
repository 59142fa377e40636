with golds as (
    select
        condition,
        judge,
        label_position as answer_position,
        sum(n_items)::bigint as n_answers,
        sum(total_weight) as all_weight,
        first(gold_position order by total_weight desc, gold_position = label_position desc, gold_position asc)
            as usual_position,
        max(total_weight) as usual_weight,
        coalesce(sum(total_weight) filter (gold_position = label_position), 0) as correct_weight
    from {{ ref('jurybox', 'judge_confusion_counts') }}
    semi join (from {{ ref('jurybox', 'chosen_members') }} where split = 'all' and policy = 'calibrated_vote')
        using (condition, judge)
    group by all
),

favourites as (
    select
        judge,
        answer_position,
        first(label_position order by weight desc, label_position asc) as favoured_position
    from {{ ref('jurybox', 'chosen_weights') }}
    semi join (from {{ ref('jurybox', 'chosen_panels') }} where split = 'all' and policy = 'calibrated_vote')
        using (panel_key)
    group by all
)

select
    condition,
    judge,
    answers.label as answer,
    n_answers as n_items,
    correct_weight / all_weight as accuracy,
    usuals.label as usual_gold,
    usual_weight / all_weight as usual_gold_rate,
    favoureds.label as favoured_label
from golds
inner join favourites using (judge, answer_position)
inner join {{ ref('jurybox', 'scale') }} as answers on answer_position = answers.label_position
inner join {{ ref('jurybox', 'scale') }} as usuals on usual_position = usuals.label_position
inner join {{ ref('jurybox', 'scale') }} as favoureds on favoured_position = favoureds.label_position
order by judge, answer_position
