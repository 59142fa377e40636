with clusters as (
    select
        policy_key,
        cluster_key,
        count(*) as n_items,
        count(*) filter (is_correct) as n_correct,
        sum(n_calls) as n_calls,
        sum(cost) as cost,
        count(cost) as n_priced
    from {{ ref('jurybox', 'policy_outcomes') }}
    group by all
)

select
    policy_key,
    sum(n_calls) / sum(n_items) as calls_per_item,
    if(sum(n_priced) = sum(n_items), sum(cost)::double / sum(n_items), null) as cost_per_item,
    {{ cluster_sums() }} as sums
from clusters
group by policy_key
