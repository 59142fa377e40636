select
    slice,
    slice_value,
    sums.n_items,
    sums.n_correct,
    {{ estimate('accuracy', 'accuracy') }}
from {{ ref('jurybox', 'recommended_estimates') }}
inner join {{ ref('jurybox', 'slices') }} using (slice_key)
order by slice_key
