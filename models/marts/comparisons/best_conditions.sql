select
    decider,
    condition,
    n_conditions,
    sums.n_items,
    sums.weighted.n_correct / sums.weighted.n_items as in_sample_accuracy,
    {{ estimate('accuracy', 'accuracy') }}
from {{ ref('jurybox', 'best_condition_estimates') }}
order by decider <> 'jury', decider
