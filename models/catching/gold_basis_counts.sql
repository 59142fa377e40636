with verdicts as (
    select policy_key, item_key, cluster_key, verdict_position, bases.* exclude (item_key)
    from {{ ref('jurybox', 'policy_outcomes') }}
    inner join {{ ref('jurybox', 'gold_bases') }} as bases using (item_key)
),

clusters as (
    select policy_key, basis, n_different, cluster_key, {{ cluster_counts() }}
    from (select *, coalesce(list_distinct(golds) = [verdict_position], false) as is_correct from verdicts)
    group by all
),

accuracies as (
    select policy_key, basis, n_different, {{ cluster_sums() }} as sums
    from clusters
    group by all
),

-- An item that is to be caught under only one of its two golds counts as a miss or a false alarm, or not at all.
outcomes as (
    select distinct
        policy_key,
        basis,
        item_key,
        cluster_key,
        label_weight,
        {{ is_to_catch('gold_position') }} as is_to_catch,
        {{ is_served('verdict_position', 'gold_position') }} as is_served
    from (select *, unnest(golds) as gold_position from verdicts)
    where {{ catch_term('is_catching') }}
),

tables as (
    select policy_key, basis, {{ catch_table() }}
    from (from outcomes qualify not is_served or count(*) over (partition by policy_key, basis, item_key) = 1)
    group by policy_key, basis, cluster_key
),

kinds as (
    {{ catch_kinds('tables', 'policy_key, basis') }}
)

select accuracies.*, kinds.kinds, sums.weighted.heaviest, is_picked, miss_cost
from accuracies
left join kinds using (policy_key, basis)
left join (select policy_key, is_picked, miss_cost from {{ ref('jurybox', 'catch_counts') }}) using (policy_key)
