-- A rate that is taken over pairs of calls still has one item's worth of evidence in each item.
with shares as (
    select
        condition,
        judge,
        cluster_key,
        unnest(['flip', 'failure', 'mended']) as rate,
        unnest([
            flip_rate, 1 - n_valid / n_calls, if(n_valid < n_calls, n_valid / (n_calls - 1), null)
        ]) as share,
        -- A retry follows a failure, so there an item counts as often as it fails.
        unnest([1, 1, 1 - n_valid / n_calls]) * item_weight as weight
    from {{ ref('jurybox', 'repeated_items') }}
    inner join {{ ref('jurybox', 'item_weights') }} using (item_key)
),

clusters as (
    select
        condition,
        judge,
        rate,
        count(*) as n_items,
        {{ exact_sum('share') }} as n_correct,
        sum(weight::decimal(24, 12)) as weight_total,
        sum((weight * share)::decimal(24, 12)) as weight_correct,
        max(weight) as heaviest
    from shares
    where share is not null
    group by condition, judge, rate, cluster_key
)

select condition, judge, rate, {{ cluster_sums(fractional=true) }} as sums
from clusters
group by all
