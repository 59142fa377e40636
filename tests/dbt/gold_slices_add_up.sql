select condition
from {{ ref('jurybox', 'jury_accuracy') }}
group by all
having
    sum(n_items) filter (slice = 'gold') <> sum(n_items) filter (slice = 'all')
    or sum(n_correct) filter (slice = 'gold') <> sum(n_correct) filter (slice = 'all')
