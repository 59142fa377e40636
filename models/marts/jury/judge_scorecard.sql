with recalls as (
    select
        condition,
        judge,
        avg(accuracy order by slice_value) as mean_recall,
        min(accuracy) as lowest_recall,
        first(slice_value order by accuracy, slice_value) as weakest_label
    from {{ ref('jurybox', 'judge_accuracy') }}
    where slice = 'gold'
    group by all
),

constants as (
    select condition, judge, max(total) as constant_weight
    from (
        select condition, judge, sum((label_weight * credit)::decimal(18, 9))::double as total
        from {{ ref('jurybox', 'stg_judgments') }}
        inner join {{ ref('jurybox', 'constant_credits') }} using (item_key)
        inner join {{ ref('jurybox', 'label_weights') }} using (item_key)
        where constant_position is not null
        group by condition, judge, constant_position
    )
    group by all
),

failures as (
    select condition, judge, {{ share_of('is_failed') }} as failure_rate
    from {{ ref('jurybox', 'stg_judgments') }}
    inner join {{ ref('jurybox', 'label_weights') }} using (item_key)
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
    constant_weight / all_weight as constant_accuracy,
    accuracy - constant_accuracy as gain_over_constant,
    agreement.kappa,
    agreement.kappa_linear,
    agreement.kappa_quadratic,
    agreement.alpha,
    if(is_ordered, within_one_rate, null) as within_one_accuracy,
    if(is_ordered, mean_step, null) as mean_error,
    if(is_ordered, mean_absolute_step, null) as mean_absolute_error,
    mean_recall,
    lowest_recall,
    weakest_label,
    failure_rate,
    mean_cost as cost_per_item,
    {{ notes({
        'n_valid is null': 'No agreement or error: the judge gave no valid answer.',
        'n_valid > 0 and agreement.kappa is null': 'No kappa or alpha: the judge and gold use one and the same label.',
        'n_valid > 0 and failure_rate >= 0.05':
            'Kappa, alpha and the errors skip its failed answers, which flatters it.',
        'not is_ordered': 'No weighted kappa or size of error: the scale has no order.',
    }) }} as note
from {{ ref('jurybox', 'scorecard_estimates') }}
cross join {{ ref('jurybox', 'voting_rules') }}
inner join (from {{ ref('jurybox', 'judge_accuracy') }} where slice = 'all') using (condition, judge)
inner join recalls using (condition, judge)
inner join constants using (condition, judge)
inner join failures using (condition, judge)
inner join {{ ref('jurybox', 'panel') }} using (condition, judge)
inner join {{ ref('jurybox', 'conditions') }} using (condition)
order by condition_position, judge
