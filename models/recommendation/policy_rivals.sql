-- The choice is settled once every cheaper policy or single judge is shown to be worse, and no other policy can
-- be better by enough to matter. A policy that leaves a tenth more of the items to people is not cheaper.
-- More labels would not reach a pilot, so it counts only if it looks better by that much.
with parts as (
    select
        *,
        weight_total * if(is_to_catch, miss_cost, 1) as worth,
        worth / sum(worth) over (partition by policy, condition, judge) as weight
    from {{ ref('jurybox', 'rival_estimates') }}
    cross join (select miss_cost from {{ ref('jurybox', 'catch_terms') }})
),

-- The gap in merit. The two parts' intervals add as independent errors do.
gaps as (
    select
        policy,
        condition,
        judge,
        max(discordance) = 0 as never_differs,
        sum(weight * difference.value) as middle,
        {
            'value': middle,
            'low': middle - sqrt(sum((weight * (difference.value - difference.low)) ** 2)),
            'high': round(middle + sqrt(sum((weight * (difference.high - difference.value)) ** 2)), 12)
        } as gap
    from parts
    group by policy, condition, judge
),

-- A vote of one judge is that judge under another name, and no number of labels would part the two.
lone_judges as (
    select policy, condition, judge from {{ ref('jurybox', 'chosen_members') }}
    where split = 'all' and n_members = 1
),

twins as (
    select twin.policy
    from lone_judges as twin
    inner join lone_judges as own using (condition, judge)
    where own.policy in (select policy from {{ ref('jurybox', 'policy_standings') }} where is_recommended)
),

rivals as (
    select
        gaps.policy,
        gaps.condition,
        gaps.judge,
        gap,
        chosen.n_items,
        pilots.decider is not null as is_pilot,
        gaps.judge is not null and not is_pilot or gaps.judge is null and if(
            chosen.counts_reviews,
            rival.whole_cost < chosen.whole_cost + if(rival.effort < chosen.effort, chosen.review_cost / 10, 0),
            rival.effort < chosen.effort
        ) as is_cheaper,
        {{ contenders_bar('is_cheaper') }} as bar,
        coalesce(rival.is_eligible, true) and coalesce(if(is_pilot, gap.value, gap.high) >= bar, not is_pilot)
        and (never_differs and gaps.policy in (from twins)) is not true as is_contender
    from gaps
    cross join (select min_effect, tolerance from {{ ref('jurybox', 'settings') }})
    cross join (from {{ ref('jurybox', 'policy_standings') }} where is_recommended) as chosen
    left join {{ ref('jurybox', 'policy_standings') }} as rival on gaps.policy = rival.policy
    left join {{ ref('jurybox', 'pilots') }} as pilots
        on gaps.condition = pilots.condition and gaps.judge = pilots.decider
)

select
    * exclude (n_items, bar),
    -- An interval narrows with the root of the items.
    if(
        is_contender and gap.value < bar, n_items * (((gap.high - gap.value) / (bar - gap.value)) ** 2 - 1), null
    ) as n_more_items
from rivals
