select
    judge_text,
    levels_text,
    label_text,
    count(*) as n_rows
from {{ ref('stg_judgment_rows') }}
group by all
