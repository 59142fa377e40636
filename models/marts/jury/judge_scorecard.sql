with recalls as (
    select
        condition,
        judge,
        max(n_items) as n_constant_correct,
        avg(accuracy order by slice_value) as mean_recall,
        min(accuracy) as lowest_recall,
        first(slice_value order by accuracy, slice_value) as weakest_label
    from {{ ref('jurybox', 'judge_accuracy') }}
    where slice = 'gold'
    group by all
)

select
    condition,
    judge,
    n_items,
    n_correct,
    n_failed,
    accuracy,
    accuracy_low,
    accuracy_high,
    n_constant_correct / n_items as constant_accuracy,
    (n_correct - n_constant_correct) / n_items as gain_over_constant,
    agreement.kappa,
    agreement.kappa_linear,
    agreement.kappa_quadratic,
    agreement.alpha,
    if(is_ordered, n_within_one / n_items, null) as within_one_accuracy,
    if(is_ordered, error_total / n_valid, null) as mean_error,
    if(is_ordered, absolute_error_total / n_valid, null) as mean_absolute_error,
    mean_recall,
    lowest_recall,
    weakest_label,
    n_failed / n_items as failure_rate,
    mean_cost as cost_per_item,
    {{ notes({
        'n_valid is null': 'No agreement or error: the judge gave no valid answer.',
        'n_valid > 0 and agreement.kappa is null': 'No kappa or alpha: the judge and gold use one and the same label.',
        'n_valid > 0 and 20 * n_failed >= n_items':
            'Kappa, alpha and the errors skip its failed answers, which flatters it.',
        'not is_ordered': 'No weighted kappa or size of error: the scale has no order.',
    }) }} as note
from {{ ref('jurybox', 'scorecard_estimates') }}
cross join {{ ref('jurybox', 'voting_rules') }}
inner join (from {{ ref('jurybox', 'judge_accuracy') }} where slice = 'all') using (condition, judge)
inner join recalls using (condition, judge)
inner join {{ ref('jurybox', 'panel') }} using (condition, judge)
inner join {{ ref('jurybox', 'conditions') }} using (condition)
order by condition_position, judge
