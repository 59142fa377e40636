select
    condition,
    judge,
    n_calls,
    n_items,
    n_labelled,
    {{ estimate('points.accuracy', 'accuracy') }},
    {{ estimate('points.gain', 'gain') }},
    catch_rate,
    false_alarm_rate,
    pearson,
    mean_absolute_error,
    points.flip_rate,
    if({{ applies('score_choices') }}, score_sd / sqrt(n_calls), null) as score_sd,
    n_calls * mean_cost as cost_per_item,
    {{ notes({'n_labelled = 0': 'No item that was asked this often has gold.'}) }} as note
from {{ ref('jurybox', 'curve_estimates') }} as points
inner join (select condition, judge, score_sd from {{ ref('jurybox', 'judge_stability') }}) using (condition, judge)
inner join {{ ref('jurybox', 'panel') }} using (condition, judge)
inner join {{ ref('jurybox', 'conditions') }} using (condition)
order by condition_position, judge, n_calls
