select
    condition,
    score,
    threshold,
    sums.n_items,
    sums.n_correct,
    sums.n_items / jury.n_items as coverage,
    {{ estimate('accuracy', 'accuracy') }}
from {{ ref('jurybox', 'threshold_estimates') }}
inner join (from {{ ref('jurybox', 'jury_accuracy') }} where slice = 'all') as jury using (condition)
inner join {{ ref('jurybox', 'conditions') }} using (condition)
order by condition_position asc, score asc, threshold desc
