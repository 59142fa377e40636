-- A judge with a stray answer or two would otherwise be the best, at 100%.
with regulars as (
    select condition, judge
    from {{ ref('jurybox', 'panel') }}
    qualify 4 * n_answers >= max(n_answers) over (partition by condition)
),

best_judges as (
    select
        condition,
        slice_key,
        first(judge order by accuracy.value desc, sums.n_items desc, judge asc) as best_judge,
        max(accuracy.value) as best_judge_accuracy,
        first(sums.n_items order by accuracy.value desc, sums.n_items desc) as n_best_judge_items
    from {{ ref('jurybox', 'judge_slice_estimates') }}
    semi join regulars using (condition, judge)
    group by all
)

select
    condition,
    slice,
    slice_value,
    n_items,
    n_clusters,
    n_correct,
    n_tied,
    n_no_quorum,
    if(scores_judges, n_individual_correct, null) as n_individual_correct,
    round(n_constant_correct)::bigint as n_constant_correct,
    {{ estimate('individual', 'individual_accuracy', only_if='scores_judges') }},
    {{ estimate('jury', 'jury_accuracy') }},
    {{ estimate('gain', 'jury_gain') }},
    best_judge,
    best_judge_accuracy,
    scale.label as constant_label,
    constant_accuracy,
    if(scale.is_ordered, mean_error, null) as mean_error,
    {{ estimate('parent_rate', 'parent_accuracy', only_if='label_separator is not null') }},
    {{ notes({
        'not scale.is_ordered': 'No mean_error: the scale has no order.',
        'scale.is_ordered and mean_error is null': 'No mean_error: no item has a verdict.',
        '2 * n_best_judge_items < n_items': 'The best judge saw under half of these items, so its accuracy may be luck.',
        'not scores_judges': 'No individual accuracy: neighbours are not judges.',
    }) }} as note,
    {{ estimate('fair', 'fair_accuracy') }},
    {{ estimate('gain_if_fair', 'fair_gain') }},
    slice_key as slice_value_position,
    tie_rate
from {{ ref('jurybox', 'jury_slice_estimates') }}
cross join {{ ref('jurybox', 'settings') }}
cross join (select {{ applies('judges') }} as scores_judges)
inner join {{ ref('jurybox', 'conditions') }} using (condition)
inner join {{ ref('jurybox', 'slices') }} using (slice_key)
inner join {{ ref('jurybox', 'scale') }} as scale on constant_position = scale.label_position
left join best_judges using (condition, slice_key)
order by condition_position, slice_key
