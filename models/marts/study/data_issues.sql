select
    severity,
    rule,
    n_rows,
    message,
    is_doubt
from {{ ref('jurybox', 'stg_problems') }}
order by is_doubt desc, severity desc, rule asc
