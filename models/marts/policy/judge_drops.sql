select
    condition,
    judge,
    n_items,
    n_correct_with,
    n_correct_without,
    accuracy_with,
    accuracy_without,
    {{ estimate('difference', 'difference') }},
    difference.p_value,
    p_adjusted,
    {{ conclusion() }} as conclusion,
    {{ cluster_notes() }} as note
from {{ ref('jurybox', 'judge_drop_estimates') }}
cross join {{ ref('jurybox', 'settings') }}
inner join {{ ref('jurybox', 'conditions') }} using (condition)
order by condition_position, judge
