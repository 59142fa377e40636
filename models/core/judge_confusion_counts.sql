select
    condition,
    judge,
    gold_position,
    label_position,
    count(*) as n_items
from {{ ref('jurybox', 'stg_judgments') }}
where gold_position is not null and {{ applies('judges') }}
group by all
