select
    condition,
    judge,
    sum(n_items) filter (label_position is not null)::bigint as n_valid,
    sum(total_weight) as all_weight,
    sum(total_weight) filter (label_position is not null) as valid_weight,
    coalesce(sum(total_weight) filter (abs(label_position - gold_position) <= 1), 0) / all_weight as within_one_rate,
    sum(total_weight * (label_position - gold_position)) / valid_weight as mean_step,
    sum(total_weight * abs(label_position - gold_position)) / valid_weight as mean_absolute_step,
    list_sort(
        list({ 'gold': gold_position, 'label': label_position, 'weight': total_weight })
        filter (label_position is not null)
    ) as cells
from {{ ref('jurybox', 'judge_confusion_counts') }}
group by all
