select
    condition,
    judge,
    slice,
    slice_value,
    sums.n_items,
    sums.n_correct,
    n_failed,
    {{ estimate('accuracy', 'accuracy') }},
    slice_key as slice_value_position
from {{ ref('jurybox', 'judge_slice_estimates') }}
inner join {{ ref('jurybox', 'conditions') }} using (condition)
inner join {{ ref('jurybox', 'slices') }} using (slice_key)
order by condition_position, judge, slice_key
