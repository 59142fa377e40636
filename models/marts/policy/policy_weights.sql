select
    split as chosen_on,
    policy,
    judge,
    answers.label as answer,
    labels.label,
    weight::double as weight
from {{ ref('jurybox', 'chosen_weights') }} as weights
inner join (from {{ ref('jurybox', 'chosen_panels') }} where split = 'all') using (panel_key)
inner join {{ ref('jurybox', 'scale') }} as labels on weights.label_position = labels.label_position
left join {{ ref('jurybox', 'scale') }} as answers on weights.answer_position = answers.label_position
order by chosen_on asc, policy asc, judge asc nulls first, answer_position asc, labels.label_position asc
