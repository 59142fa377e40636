-- Whole-number keys only: with names among them, this grouping runs out of memory under a small limit.
with clusters as (
    select
        decider_key,
        slice_key,
        cluster_key,
        {{ cluster_counts() }}
    from {{ ref('jurybox', 'outcomes') }}
    inner join {{ ref('jurybox', 'slice_items') }} using (item_key)
    group by all
),

totals as (
    select
        decider_key,
        slice_key,
        {{ cluster_sums(unseen='max(unseen_weight)') }} as sums
    from clusters
    inner join (select slice_key, unseen_weight from {{ ref('jurybox', 'slices') }}) using (slice_key)
    group by all
),

failures as (
    select
        condition,
        judge,
        slice_key,
        count(*) as n_failed
    from {{ ref('jurybox', 'stg_judgments') }}
    inner join {{ ref('jurybox', 'slice_items') }} using (item_key)
    where is_failed
    group by all
),

judges as (
    select decider_key, condition, decider as judge
    from {{ ref('jurybox', 'deciders') }}
    where decider <> 'jury'
)

select
    condition,
    judge,
    slice_key,
    coalesce(n_failed, 0) as n_failed,
    sums
from totals
inner join judges using (decider_key)
left join failures using (condition, judge, slice_key)
