select
    condition,
    decider,
    slice,
    slice_value,
    n_items,
    n_failed,
    {% for name in ['pearson', 'spearman', 'kendall', 'mean_error', 'mean_absolute_error'] -%}
        {{ estimate('figures.' ~ name, name) }},
    {% endfor -%}
    {{ notes({
        'n_items = 0': 'No figures: there is no valid score.',
        'n_items > 0 and figures.pearson is null': 'No correlation: the scores or the gold never vary.',
        'n_items > 0 and figures.mean_error.low is null': 'No intervals: there are fewer than three clusters.',
        'n_items > 0 and failure_rate >= 0.05': 'The figures skip its failed answers, which may flatter it.',
    }) }} as note,
    slice_key as slice_value_position,
    failure_rate,
    old_gold_pearson_low
from {{ ref('jurybox', 'score_estimates') }}
inner join {{ ref('jurybox', 'deciders') }} using (decider_key)
inner join {{ ref('jurybox', 'slices') }} using (slice_key)
left join {{ ref('jurybox', 'old_gold_correlations') }} using (decider_key, slice)
order by decider_key, slice_key
