select
    judge_text,
    levels_text,
    label_text,
    count(*) as n_rows
from {{ ref('jurybox', 'stg_judgment_rows') }}
group by all
