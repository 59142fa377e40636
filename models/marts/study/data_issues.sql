select
    severity,
    rule,
    n_rows,
    message,
    is_doubt
from (
    select * from {{ ref('jurybox', 'stg_problems') }}
    union all by name
    select * from {{ ref('jurybox', 'system_problems') }}
)
order by is_doubt desc, severity desc, rule asc
