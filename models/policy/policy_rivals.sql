-- The choice is settled once every cheaper policy is shown to be worse, and no other can be better by
-- enough to matter.
with gaps as (
    select key_a as chosen_key, key_b as policy_key, difference.value, difference.low, difference.high
    from {{ ref('jurybox', 'policy_pair_estimates') }}
    union all
    select key_b, key_a, -difference.value, -difference.high, -difference.low
    from {{ ref('jurybox', 'policy_pair_estimates') }}
),

rivals as (
    select
        rival.policy_key,
        { 'value': gaps.value, 'low': gaps.low, 'high': gaps.high } as gap,
        chosen.n_items,
        if(rival.effort < chosen.effort, 0, greatest(min_effect, tolerance)) as bar,
        rival.is_eligible and coalesce(gaps.high >= bar, true) as is_contender
    from gaps
    cross join {{ ref('jurybox', 'settings') }}
    inner join {{ ref('jurybox', 'policy_standings') }} as chosen on gaps.chosen_key = chosen.policy_key
    inner join {{ ref('jurybox', 'policy_standings') }} as rival on gaps.policy_key = rival.policy_key
    where chosen.is_recommended
)

select
    policy_key,
    gap,
    is_contender,
    -- An interval narrows with the root of the items.
    if(
        is_contender and gap.value < bar, n_items * (((gap.high - gap.value) / (bar - gap.value)) ** 2 - 1), null
    ) as n_more_items
from rivals
