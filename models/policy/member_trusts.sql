with answer_counts as (
    select condition, judge, label_position as answer_position, sum(n_items) as n_answers
    from {{ ref('jurybox', 'judge_confusion_counts') }}
    group by all
),

weights as (
    select
        panel_key,
        judge,
        answer_position,
        label_position,
        n_answers,
        -- On an ordered scale only the trend counts, so a judge who is always one step low is not against gold.
        if(
            is_ordered,
            label_position * regr_slope(weight, label_position) over (partition by panel_key, judge, answer_position),
            weight
        ) as weight
    from {{ ref('jurybox', 'chosen_weights') }}
    inner join (from {{ ref('jurybox', 'chosen_panels') }} where split = 'all') using (panel_key)
    inner join answer_counts using (condition, judge, answer_position)
    cross join {{ ref('jurybox', 'voting_rules') }}
),

-- What an answer adds to its own label over each other label.
leads as (
    select
        other.* exclude (weight),
        own.weight - other.weight as own_lead
    from (from weights where answer_position = label_position) as own
    inner join weights as other using (panel_key, judge, answer_position)
    where other.label_position <> own.answer_position
)

select
    a.panel_key,
    a.judge,
    round(weighted_avg(a.own_lead + b.own_lead, a.n_answers * b.n_answers), 6) as trust
from leads as a
inner join leads as b using (panel_key, judge)
where a.answer_position = b.label_position and a.label_position = b.answer_position
group by all
