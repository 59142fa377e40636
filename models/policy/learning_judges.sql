select
    condition,
    judge,
    row_number() over (partition by condition order by judge) as judge_position,
    if(bool_and(mean_cost is not null) over (), mean_cost, mean_calls) as price
from {{ ref('jurybox', 'panel') }}
inner join {{ ref('jurybox', 'conditions') }} using (condition)
semi join {{ ref('jurybox', 'choosing_items') }} using (condition)
where not is_silenced and {{ applies('learning') }}
order by condition_position, judge
