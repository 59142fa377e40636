select
    policy,
    members.condition,
    judge,
    judge_weight::double as weight,
    is_recommended,
    step::integer as step,
    members.trust * mean_weight as trust,
    coalesce(members.trust < 0, false) as is_bet_against,
    cut_rule,
    cut_at,
    n_repeats::integer as n_repeats
from {{ ref('jurybox', 'chosen_members') }} as members
inner join {{ ref('jurybox', 'panel') }} using (condition, judge)
inner join {{ ref('jurybox', 'policy_leaderboard') }} using (policy)
left join (select distinct panel_key, cut_rule, cut_at from {{ ref('jurybox', 'chosen_cuts') }}) using (panel_key)
where split = 'all'
order by is_recommended desc, policy asc, step asc, weight desc, judge asc
