with clusters as (
    select slice_key, cluster_key, {{ cluster_counts() }}
    from {{ ref('jurybox', 'recommended_outcomes') }}
    inner join {{ ref('jurybox', 'slice_items') }} using (item_key)
    group by all
)

select
    slice_key,
    {{ cluster_sums(unseen='max(unseen_weight)') }} as sums
from clusters
inner join (select slice_key, unseen_weight from {{ ref('jurybox', 'slices') }}) using (slice_key)
group by all
