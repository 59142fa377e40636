with panels as (
    select
        policy,
        condition,
        count(*) as n_members,
        sum(calls_per_item order by judge) as calls_per_item,
        if(count(cost_per_item) = count(*), sum(cost_per_item order by judge), null) as cost_per_item
    from {{ ref('jurybox', 'score_members') }}
    group by all
),

priced as (
    select
        panels.*,
        n_items,
        pair.a as correlation,
        if(bool_and(cost_per_item is not null) over (), cost_per_item, calls_per_item) as price,
        {{ reaches('pair.a.value', 'max(pair.a.value) over () - tolerance') }} as is_near_best
    from panels
    inner join {{ ref('jurybox', 'score_policy_estimates') }} on policy = key_a and policy = key_b
    cross join {{ ref('jurybox', 'settings') }}
    where pair is not null
),

chosen as (
    select policy as chosen_policy, price as chosen_price
    from priced
    order by is_near_best desc, price asc, correlation.value desc, policy <> 'full_jury', policy asc
    limit 1
),

standings as (
    select
        priced.*,
        policy = chosen_policy as is_recommended,
        if(is_recommended, null, pair.difference) as gap,
        not is_recommended
        and pair.difference.high >= if(price < chosen_price, 0, greatest(min_effect, tolerance)) as is_contender
    from priced
    cross join chosen
    cross join {{ ref('jurybox', 'settings') }}
    inner join {{ ref('jurybox', 'score_policy_estimates') }} on chosen_policy = key_a and policy = key_b
),

errors as (
    select
        policy,
        sum(abs(x - g)) / count(*) / 1e6 * any_value(range_high - range_low) as mean_absolute_error
    from {{ ref('jurybox', 'score_predictions') }}
    cross join {{ ref('jurybox', 'settings') }}
    group by all
),

calibrations as (
    select
        policy,
        slope,
        range_low * (1 - slope) + (mean_g - slope * mean_x) / 1e6 * (range_high - range_low) as intercept
    from {{ ref('jurybox', 'score_fits') }}
    cross join {{ ref('jurybox', 'settings') }}
    where split = 'all'
)

select
    policy,
    condition,
    n_members,
    n_items,
    {{ estimate('correlation', 'pearson') }},
    mean_absolute_error,
    intercept,
    slope,
    {{ estimate('gap', 'gap_to_recommended') }},
    calls_per_item,
    cost_per_item,
    is_recommended,
    is_contender,
    if(is_recommended, not bool_or(is_contender) over (), null) as is_settled
from standings
inner join errors using (policy)
inner join calibrations using (policy)
order by price, policy
