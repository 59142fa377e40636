with options as (
    select
        policy,
        condition,
        null::varchar as judge,
        n_items,
        accuracy,
        accuracy_low,
        accuracy_high,
        calls_per_item,
        cost_per_item,
        is_recommended
    from {{ ref('jurybox', 'policy_leaderboard') }}
    where accuracy is not null
    union all
    select null, condition, judge, n_items, accuracy, accuracy_low, accuracy_high, mean_calls, mean_cost, false
    from {{ ref('jurybox', 'judge_accuracy') }}
    inner join {{ ref('jurybox', 'panel') }} using (condition, judge)
    where slice = 'all' and accuracy is not null
),

priced as (
    select
        *,
        -- Rounded, so that a judge costs the same here as in the policy that asks it alone.
        round(if(bool_and(cost_per_item is not null) over (), cost_per_item, calls_per_item), 9) as price,
        if(2 * n_items >= max(n_items) over (), accuracy, null) as standing
    from options
)

select
    * exclude (standing),
    standing is not null
    and standing = max(standing) over (order by price)
    and standing > coalesce(max(standing) over (order by price groups between unbounded preceding and 1 preceding), -1)
        as is_efficient,
    exists (
        from {{ ref('jurybox', 'policy_rivals') }} as rivals
        where
            rivals.is_contender
            and (rivals.policy = priced.policy or rivals.judge = priced.judge and rivals.condition = priced.condition)
    ) as is_contender
from priced
order by price asc, accuracy desc, policy asc, condition asc, judge asc
