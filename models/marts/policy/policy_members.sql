select
    policy,
    members.condition,
    judge,
    judge_weight::double as weight,
    is_recommended
from {{ ref('jurybox', 'chosen_members') }} as members
inner join {{ ref('jurybox', 'policy_leaderboard') }} using (policy)
where split = 'all'
order by is_recommended desc, policy asc, weight desc, judge asc
