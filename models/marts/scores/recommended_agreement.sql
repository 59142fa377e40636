select
    slice,
    slice_value,
    n_items,
    {{ estimate('figures.pearson', 'pearson') }},
    {{ estimate('figures.mean_error', 'mean_error') }},
    {{ estimate('figures.mean_absolute_error', 'mean_absolute_error') }},
    old_gold_pearson_low
from {{ ref('jurybox', 'score_estimates') }}
inner join {{ ref('jurybox', 'slices') }} using (slice_key)
left join {{ ref('jurybox', 'old_gold_correlations') }} using (decider_key, slice)
where decider_key = 0
order by slice_key
