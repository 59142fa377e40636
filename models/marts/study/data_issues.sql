select
    severity,
    rule,
    n_rows,
    message,
    is_doubt
from (
    select * from {{ ref('jurybox', 'stg_problems') }}
    union all by name
    select * from {{ ref('jurybox', 'label_problems') }}
    union all by name
    select * from {{ ref('jurybox', 'system_problems') }}
    union all by name
    select * from {{ ref('jurybox', 'judge_problems') }}
    union all by name
    select * from {{ ref('jurybox', 'catch_problems') }}
    union all by name
    select * from {{ ref('jurybox', 'criterion_problems') }}
)
order by is_doubt desc, severity desc, rule asc
