with final_policies as (
    select policy, condition, n_members, string_agg(judge, ', ' order by step, judge) as members
    from {{ ref('jurybox', 'chosen_members') }}
    where split = 'all'
    group by all
),

gaps as (
    select
        key_b as policy_key,
        { 'value': difference.value, 'low': difference.low, 'high': difference.high, 'p_value': difference.p_value }
            as gap
    from {{ ref('jurybox', 'policy_pair_estimates') }}
    where family = 'best_judge'
    union all
    select policy_key, { 'value': 0, 'low': 0, 'high': 0, 'p_value': null }
    from {{ ref('jurybox', 'policy_standings') }}
    where policy = 'best_judge'
),

-- The recommendation's gaps in accuracy, which with labels to catch are not those that decide.
rivals as (
    select
        if(key_a = chosen.policy_key, key_b, key_a) as policy_key,
        if(
            key_a = chosen.policy_key,
            { 'value': difference.value, 'low': difference.low, 'high': difference.high },
            { 'value': -difference.value, 'low': -difference.high, 'high': -difference.low }
        ) as gap
    from {{ ref('jurybox', 'policy_pair_estimates') }}
    inner join {{ ref('jurybox', 'policy_standings') }} as chosen
        on is_recommended and chosen.policy_key in (key_a, key_b)
),

standings as (
    select
        * exclude (policy),
        -- A gap is taken on the items that two policies share. Unless those are all, it won't match their accuracies.
        accuracy.value - any_value(accuracy.value) filter (is_recommended) over () as plain_gap,
        accuracy.value - any_value(accuracy.value) filter (policy = 'best_judge') over () as plain_gap_to_best_judge
    from {{ ref('jurybox', 'policy_standings') }}
),

contenders as (
    select
        count(*) = 0 and not (select prompts_are_split from {{ ref('jurybox', 'judge_overlap') }}) as is_settled,
        if(count(n_more_items) = count(*) and max(n_more_items) < 1e7, ceil(max(n_more_items)), null) as n_to_settle
    from {{ ref('jurybox', 'policy_rivals') }}
    where is_contender
)

select
    policy,
    condition,
    coalesce(n_members, 0) as n_members,
    if(policy = 'constant', (
        select label
        from {{ ref('jurybox', 'constant_answers') }}
        inner join {{ ref('jurybox', 'scale') }} on constant_position = label_position
        where split = 'all'
    ), null) as constant_label,
    coalesce(n_items, 0) as n_items,
    coalesce(n_correct, 0) as n_correct,
    {{ estimate('standings.accuracy', 'accuracy') }},
    {{ estimate('gaps.gap', 'gap_to_best_judge', 'abs(gaps.gap.value - plain_gap_to_best_judge) < 0.01') }},
    gaps.gap.p_value,
    calls_per_item,
    if(has_cost, cost_per_item, null) as cost_per_item,
    beaten_by,
    coalesce(is_recommended, false) as is_recommended,
    {{ notes({
        "standings.accuracy is null and (condition is not null or not policies.is_learned)":
            'Not scored: no clusters are left to hold out.',
        'policies.is_learned and not ' ~ applies('learning'):
            'Not fitted: there are too many labels or judges to weigh every answer for every label, or only one label.',
        "policy = 'cascade' and condition is null and " ~ applies('learning'):
            'Not fitted: it takes two judges who each answered nearly every item, and one who follows gold.',
        "policy = 'calibrated_vote' and condition is null and exists (from " ~ ref('jurybox', 'learning_votes') ~ ')':
            'Not fitted: on some or all of the labels, it would rely on every judge being wrong.',
        'never_voted': 'The judges were asked different items, so no vote of them can be recommended.',
        'not has_enough_items and not never_voted': 'Its members were asked too few of the items to be recommended.',
        'abs(rivals.gap.value - plain_gap) >= 0.01': 'No gap: it was scored on other items than the recommendation.',
        "policy = 'best_panel' and n_members < 3": 'There are fewer than three judges to choose from.',
        'has_cost and n_items > 0 and cost_per_item is null': 'A member has no cost, so policies are ranked by calls.',
    }) }} as note,
    {{ estimate('rivals.gap', 'gap_to_recommended', 'abs(rivals.gap.value - plain_gap) < 0.01') }},
    policy in (select policy from {{ ref('jurybox', 'policy_rivals') }} where is_contender and judge is null)
        as is_contender,
    if(is_recommended, coalesce(scores_are_settled, is_settled), null) as is_settled,
    if(is_recommended, n_to_settle, null)::bigint as n_more_items,
    members,
    forecast_share,
    merit,
    {{ estimate('rates.catch_rate', 'catch_rate') }},
    {{ estimate('rates.false_alarm_rate', 'false_alarm_rate') }},
    rates.cost_per_100.value as cost_per_100
from {{ ref('jurybox', 'policies') }} as policies
cross join {{ ref('jurybox', 'settings') }}
left join final_policies using (policy)
left join standings using (policy_key)
left join gaps using (policy_key)
left join (select policy_key, rates from {{ ref('jurybox', 'catch_estimates') }}) using (policy_key)
left join rivals using (policy_key)
cross join contenders
left join (select is_settled as scores_are_settled from {{ ref('jurybox', 'score_leaderboard') }} where is_recommended)
    on {{ scores_decide() }}
order by price, policy_key
