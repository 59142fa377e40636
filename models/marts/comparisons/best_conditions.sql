select
    decider,
    condition,
    n_conditions,
    sums.n_items,
    sums.n_correct / sums.n_items as in_sample_accuracy,
    {{ estimate('accuracy', 'accuracy') }}
from {{ ref('jurybox', 'best_condition_estimates') }}
order by decider <> 'jury', decider
