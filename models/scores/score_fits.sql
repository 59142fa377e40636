-- Each policy takes the condition under which its mean follows gold best, and the line that calibrates it.
with means as (
    select split, policy, condition, n_repeats, fold, (sum(x) // count(*))::bigint as x, min(g) as g, min(w) as w
    from {{ ref('jurybox', 'score_candidates') }}
    inner join {{ ref('jurybox', 'sampled_scores') }} using (decider_key, n_repeats)
    semi join {{ ref('jurybox', 'splits') }} using (split, fold)
    semi join {{ ref('jurybox', 'choosing_items') }} using (condition, item_key)
    group by split, policy, condition, n_repeats, fold, item_key
),

fits as (
    select split, policy, condition, n_repeats, sum(n) as total_weight, {{ fitted_line() }}
    from (select split, policy, condition, n_repeats, {{ line_sums() }} from means group by all)
    group by split, policy, condition, n_repeats
)

select
    split,
    policy,
    condition,
    n_repeats,
    -- A policy whose scores run against gold is not trusted to go on doing so.
    greatest(slope, 0) as slope,
    mean_x,
    mean_g
from {{ with_fewest_repeats('fits', 'correlation') }}
inner join {{ ref('jurybox', 'conditions') }} using (condition)
qualify row_number() over (
    partition by split, policy order by correlation * sqrt(total_weight) desc, condition_position asc
) = 1
