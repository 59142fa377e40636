select
    severity,
    rule,
    n_rows,
    message,
    is_doubt
from (from {{ ref('jurybox', 'stg_problems') }} union all by name from {{ ref('jurybox', 'system_problems') }})
order by is_doubt desc, severity desc, rule asc
