-- Failures are counted over all of a judge's calls, since it is often the failed ones that were made again.
with items as (
    select condition, judge, item_key, cluster_key, n_calls, n_valid, n_retried, n_mended, flip_rate
    from {{ ref('jurybox', 'repeated_items') }}
    union all
    select condition, judge, item_key, cluster_key, 1, (not is_failed)::integer, 0, 0, null
    from {{ ref('jurybox', 'stg_judgments') }}
    semi join {{ ref('jurybox', 'repeated_items') }} as judges using (condition, judge)
    anti join {{ ref('jurybox', 'repeated_items') }} as asked_again using (condition, judge, item_key)
),

-- A rate that is taken over several calls still has one item's worth of evidence in each item.
shares as (
    select
        condition,
        judge,
        cluster_key,
        unnest(['flip', 'failure', 'mended']) as rate,
        unnest([flip_rate, 1 - n_valid / n_calls, n_mended / nullif(n_retried, 0)]) as share,
        unnest([1, call_share, n_retried]) * item_weight as weight
    from (select *, n_calls / avg(n_calls) over (partition by condition, judge) as call_share from items)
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
