select
    unnest(plan.sizes, recursive := true),
    plan.n_paired,
    plan.n_unpaired,
    baseline,
    min_effect as effect,
    discordance,
    design_effect,
    decider_a,
    condition_a,
    decider_b,
    condition_b,
    n_comparisons
from {{ ref('jurybox', 'power_estimates') }}
cross join {{ ref('jurybox', 'settings') }}
