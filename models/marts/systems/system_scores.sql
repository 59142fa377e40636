select
    system,
    measure,
    slice,
    slice_value,
    n_items,
    n_labelled,
    judged,
    coalesce(estimates.gold_only.value, if(is_spoken_for, gold_mean, null)) as gold_only,
    estimates.gold_only.low as gold_only_low,
    estimates.gold_only.high as gold_only_high,
    {{ estimate('estimates.score', 'score') }},
    effective_labels,
    {{ notes({
        'estimates.score is null and (is_spoken_for or n_labelled = 0)':
            'No corrected score: it takes at least 10 labels, from at least 5 clusters.',
        'not is_spoken_for and n_labelled > 0': 'No corrected score: some kind of its items has no label.',
        'estimates.judged is null': 'The judges gave no valid answer.'
    }) }} as note,
    on_old_gold.low as old_gold_score_low
from {{ ref('jurybox', 'system_estimates') }} as estimates
inner join {{ ref('jurybox', 'system_names') }} using (system_key)
order by measure, sort_order, system_key
