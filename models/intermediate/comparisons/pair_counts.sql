with clusters as (
    select
        pairs.pair_key,
        a.cluster_key,
        count(*) as n_items,
        count(*) filter (a.is_correct and b.is_correct) as both_right,
        count(*) filter (a.is_correct and not b.is_correct) as only_a,
        count(*) filter (b.is_correct and not a.is_correct) as only_b,
        only_b - only_a as total
    from {{ ref('pairs') }} as pairs
    inner join {{ ref('outcomes') }} as a on pairs.key_a = a.decider_key
    inner join {{ ref('outcomes') }} as b on pairs.key_b = b.decider_key and a.item_key = b.item_key
    group by pairs.pair_key, a.cluster_key
),

counts as (
    {{ cluster_kinds('clusters', ['pair_key'], sums=['both_right', 'only_a', 'only_b']) }}
)

select *
from {{ ref('pairs') }}
left join counts using (pair_key)
order by pair_key
