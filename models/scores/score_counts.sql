-- The key 0 stands for the recommended policy.
with scores as (
    from {{ ref('jurybox', 'decider_scores') }}
    union all by name
    select *, 0 as decider_key from {{ ref('jurybox', 'recommended_scores') }}
),

-- The slice 0 holds every item, with the gold that corrections replaced.
sliced as (
    from scores
    inner join {{ ref('jurybox', 'slice_items') }} using (item_key)
    -- Gold hardly varies within a slice that is made from it.
    semi join (from {{ ref('jurybox', 'slices') }} where slice not in ('gold', 'difficulty')) using (slice_key)
    union all by name
    select scores.* replace (coalesce(replaced_number, scores.gold) as gold), 0 as slice_key
    from scores
    inner join {{ ref('jurybox', 'stg_items') }} using (item_key)
    where exists (from {{ ref('jurybox', 'stg_items') }} where replaced_number is not null)
),

cells as (
    select
        decider_key,
        slice_key,
        -- Whole groups of clusters give as valid an interval as clusters do, in fewer rows.
        cluster_key % 500 as cluster,
        score,
        gold,
        label_weight,
        count(*) as n_items
    from sliced
    group by all
)

select
    decider_key,
    slice_key,
    coalesce(sum(n_items) filter (score is not null), 0)::bigint as n_items,
    coalesce(sum(n_items) filter (score is null), 0)::bigint as n_failed,
    sum(if(score is null, n_items * label_weight, 0)) / sum(n_items * label_weight) as failure_rate,
    list_sort(list(struct_pack(cluster, score, gold, label_weight, n_items)) filter (score is not null)) as cells
from cells
group by all
