with final_policies as (
    select distinct policy, condition, n_members
    from {{ ref('jurybox', 'chosen_members') }}
    where split = 'all'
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
    inner join {{ ref('jurybox', 'policies') }} using (policy_key)
    where policy = 'best_judge'
),

contenders as (
    select
        count(*) = 0 as is_settled,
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
    {{ estimate('gaps.gap', 'gap_to_best_judge') }},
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
            'Not fitted: it takes two judges who each answered nearly every item.',
        'not is_eligible': 'Its members were asked under half of the items, so it cannot be recommended.',
        "policy = 'best_panel' and n_members < 3": 'There are fewer than three judges to choose from.',
        'has_cost and n_items > 0 and cost_per_item is null': 'A member has no cost, so policies are ranked by calls.',
    }) }} as note,
    {{ estimate('rivals.gap', 'gap_to_recommended') }},
    coalesce(rivals.is_contender, false) as is_contender,
    if(is_recommended, is_settled, null) as is_settled,
    if(is_recommended, n_to_settle, null)::bigint as n_more_items
from {{ ref('jurybox', 'policies') }} as policies
cross join {{ ref('jurybox', 'settings') }}
left join final_policies using (policy)
left join {{ ref('jurybox', 'policy_standings') }} as standings using (policy_key)
left join gaps using (policy_key)
left join {{ ref('jurybox', 'policy_rivals') }} as rivals using (policy_key)
cross join contenders
order by price, policy_key
