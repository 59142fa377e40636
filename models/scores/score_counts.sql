with cells as (
    select
        decider_key,
        slice_key,
        -- Whole groups of clusters give as valid an interval as clusters do, in fewer rows.
        cluster_key % 500 as cluster,
        score,
        gold,
        count(*) as n_items
    from {{ ref('jurybox', 'decider_scores') }}
    inner join {{ ref('jurybox', 'slice_items') }} using (item_key)
    -- Gold hardly varies within a slice that is made from it.
    semi join (from {{ ref('jurybox', 'slices') }} where slice not in ('gold', 'difficulty')) using (slice_key)
    group by all
)

select
    decider_key,
    slice_key,
    coalesce(sum(n_items) filter (score is not null), 0)::bigint as n_items,
    coalesce(sum(n_items) filter (score is null), 0)::bigint as n_failed,
    list_sort(list(struct_pack(cluster, score, gold, n_items)) filter (score is not null)) as cells
from cells
group by all
