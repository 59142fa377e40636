with panels as (
    select
        policy,
        condition,
        count(*) as n_members,
        sum(calls_per_item order by judge) as calls_per_item,
        if(count(cost_per_item) = count(*), sum(cost_per_item order by judge), null) as cost_per_item
    from {{ ref('jurybox', 'score_members') }}
    where split = 'all'
    group by all
),

priced as (
    select
        panels.*,
        n_items,
        is_split,
        pair.a as correlation,
        if(bool_and(cost_per_item is not null) over (), cost_per_item, calls_per_item) as price,
        {{ is_near_best('pair.a.value', '(n_members = 1 or not is_split)') }} as is_near_best
    from panels
    inner join {{ ref('jurybox', 'score_policy_estimates') }} on policy = key_a and policy = key_b
    cross join {{ ref('jurybox', 'settings') }}
    cross join {{ ref('jurybox', 'judge_overlap') }}
    where pair is not null
)

select
    *,
    {{ is_cheapest('price', 'correlation.value', "policy <> 'full_jury', policy") }} as is_recommended
from priced
