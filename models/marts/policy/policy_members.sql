select
    policy,
    members.condition,
    judge,
    judge_weight::double as weight,
    is_recommended
from {{ ref('chosen_members') }} as members
inner join {{ ref('policy_leaderboard') }} using (policy)
where split = 'all'
order by is_recommended desc, policy asc, weight desc, judge asc
