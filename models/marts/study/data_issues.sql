select
    severity,
    rule,
    n_rows,
    message
from {{ ref('jurybox', 'stg_problems') }}
order by severity desc, rule asc
