select
    measure,
    array_to_string(pass_labels, ', ') as passing_labels,
    lowest,
    highest
from {{ ref('jurybox', 'measures') }}
order by measure
