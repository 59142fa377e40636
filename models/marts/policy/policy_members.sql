select
    policy,
    members.condition,
    judge,
    judge_weight::double as weight,
    is_recommended,
    step::integer as step,
    trusts.trust * mean_weight as trust,
    -- A useless judge's trust has an error of about 4 / sqrt(n), and the unluckiest of many falls several errors low.
    coalesce(
        trusts.trust * mean_weight < -greatest(0.2, 4 * sqrt(2 * ln(3 * n_judges) / least(n_answers, n_items))), false
    ) as is_bet_against
from {{ ref('jurybox', 'chosen_members') }} as members
inner join {{ ref('jurybox', 'panel') }} using (condition, judge)
inner join {{ ref('jurybox', 'policy_leaderboard') }} using (policy)
left join {{ ref('jurybox', 'member_trusts') }} as trusts using (panel_key, judge)
where split = 'all'
order by is_recommended desc, policy asc, step asc, weight desc, judge asc
