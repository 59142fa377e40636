with clusters as (
    select policy_key, cluster_key, {{ cluster_counts() }}
    from {{ ref('jurybox', 'policy_outcomes') }}
    group by all
),

-- A policy that was asked only the easy items would look best, so its merit is moved by as much as the full
-- jury's differs between those items and all. Where judges split the items, there is no jury to tell.
jury as (
    select item_key, label_weight, is_to_catch, is_served
    from {{ ref('jurybox', 'policy_outcomes') }}
    inner join {{ ref('jurybox', 'policies') }} using (policy_key)
    where policy = 'full_jury' and not {{ is_split() }}
),

eases as (
    select
        policy_key,
        {{ merit() }} - (select {{ merit() }} from (select {{ merit_counts() }} from jury)) as ease
    from (
        select policy_key, {{ merit_counts() }}
        from (select policy_key, item_key from {{ ref('jurybox', 'policy_outcomes') }})
        inner join jury using (item_key)
        group by all
    )
),

-- The price is that of the policy as chosen from all the labels, which is the one that would be paid for.
prices as (
    select
        policy,
        sum(n_calls * label_weight) / sum(label_weight) as calls_per_item,
        if(count(cost) = count(*), {{ steady_mean('cost::double', 'label_weight') }}, null) as cost_per_item
    from {{ panel_items() }}
    where split = 'all'
    group by all
    union all
    select 'constant', 0, 0
)

select
    policy_key,
    calls_per_item,
    cost_per_item,
    sums,
    {{ merit() }} - coalesce(ease, 0) as merit,
    {{ merit_error() }} as merit_error
from (select policy_key, {{ cluster_sums() }} as sums from clusters group by all)
inner join {{ ref('jurybox', 'policies') }} using (policy_key)
inner join prices using (policy)
left join eases using (policy_key)
inner join (
    select policy_key, {{ merit_counts() }}
    from {{ ref('jurybox', 'policy_outcomes') }}
    group by all
) using (policy_key)
