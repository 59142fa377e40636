select
    decider,
    contrasts.kind,
    term,
    baseline,
    held_at,
    coalesce(n_items, 0) as n_items,
    coalesce(n_clusters, 0) as n_clusters,
    {{ estimate('difference', 'effect') }},
    difference.p_value,
    p_adjusted,
    {{ conclusion() }} as conclusion,
    nullif(concat_ws(' ', {{ cluster_notes() }}, {{ notes({
        "decider = 'jury' and n_juries > 1": 'The jury has different members under different conditions.',
        'has_missing_cell': 'A condition that this effect needs is missing for this decider.',
        'not has_missing_cell and n_items is null': 'No item was answered in every condition that this effect needs.',
    }) }}), '') as note
from {{ ref('jurybox', 'contrast_estimates') }} as contrasts
cross join {{ ref('jurybox', 'settings') }}
cross join (select count(distinct members) as n_juries from {{ ref('jurybox', 'jury_members') }})
order by decider <> 'jury', decider, contrast_key
