with contrasts as (
    select * from {{ ref('jurybox', 'slice_contrast_estimates') }}
    union all by name
    select
        *,
        (select slice_key from {{ ref('jurybox', 'slices') }} where slice = 'all') as slice_key
    from {{ ref('jurybox', 'contrast_estimates') }}
    where n_items > 0
)

select
    decider,
    contrasts.kind,
    term,
    baseline,
    held_at,
    slice,
    slice_value,
    n_items,
    n_clusters,
    {{ estimate('difference', 'effect') }},
    difference.p_value,
    p_adjusted,
    {{ conclusion() }} as conclusion,
    {{ cluster_notes() }} as note,
    slice_key as slice_value_position
from contrasts
cross join {{ ref('jurybox', 'settings') }}
inner join {{ ref('jurybox', 'slices') }} using (slice_key)
order by decider <> 'jury', decider, contrast_key, slice_key
