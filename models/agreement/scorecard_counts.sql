select
    condition,
    judge,
    sum(n_items) filter (label_position is not null)::bigint as n_valid,
    coalesce(sum(n_items) filter (abs(label_position - gold_position) <= 1), 0)::bigint as n_within_one,
    sum(n_items * (label_position - gold_position))::bigint as error_total,
    sum(n_items * abs(label_position - gold_position))::bigint as absolute_error_total,
    list_sort(
        list({ 'gold': gold_position, 'label': label_position, 'n_items': n_items }) filter (label_position is not null)
    ) as cells
from {{ ref('jurybox', 'judge_confusion_counts') }}
group by all
