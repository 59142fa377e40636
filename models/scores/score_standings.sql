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

-- A policy that was asked only the easy items would look best, so it is measured through the full jury on those.
merits as (
    select shared.key_b as policy, jury.pair.a.value + shared.pair.difference.value as through_jury
    from {{ ref('jurybox', 'score_policy_estimates') }} as shared
    inner join {{ ref('jurybox', 'score_policy_estimates') }} as jury
        on shared.key_a = jury.key_a and jury.key_a = jury.key_b
    where shared.key_a = 'full_jury' and shared.n_items < jury.n_items and not {{ is_split() }}
),

priced as (
    select
        panels.*,
        n_items,
        is_split,
        pair.a as correlation,
        if(bool_and(cost_per_item is not null) over (), cost_per_item, calls_per_item) as price,
        coalesce(through_jury, pair.a.value) as merit,
        {{ is_near_best('merit', '(n_members = 1 or not is_split)') }} as is_near_best
    from panels
    inner join {{ ref('jurybox', 'score_policy_estimates') }} on policy = key_a and policy = key_b
    left join merits using (policy)
    cross join {{ ref('jurybox', 'settings') }}
    cross join {{ ref('jurybox', 'judge_overlap') }}
    where pair is not null
)

select
    *,
    {{ is_cheapest('price', 'merit', "policy <> 'full_jury', policy") }} as is_recommended
from priced
