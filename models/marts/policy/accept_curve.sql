select
    step.threshold,
    step.n_items,
    step.n_correct,
    step.coverage,
    step.accuracy
from (select unnest(curve) as step from {{ ref('jurybox', 'certificate') }})
order by step.threshold desc
