with sizes as (
    select condition, decider, all_weight
    from {{ ref('jurybox', 'scored_deciders') }}
    union
    select condition, judge, sums.weighted.n_items
    from {{ ref('jurybox', 'judge_slice_counts') }}
    semi join (from {{ ref('jurybox', 'slices') }} where slice = 'all') using (slice_key)
)

select
    condition,
    decider,
    score,
    threshold,
    coalesce(sums.n_items, 0) as n_items,
    coalesce(sums.n_correct, 0) as n_correct,
    coalesce(sums.weighted.n_items, 0) / all_weight as coverage,
    {{ estimate('accuracy', 'accuracy') }},
    {{ notes({'sums is null': 'No accuracy: no item scores this high.'}) }} as note
from {{ ref('jurybox', 'round_threshold_estimates') }}
inner join sizes using (condition, decider)
inner join {{ ref('jurybox', 'conditions') }} using (condition)
order by condition_position, decider <> 'jury', decider, score, threshold
