select
    condition,
    judge,
    gold_position,
    label_position,
    count(*) as n_items
from {{ ref('stg_judgments') }}
where gold_position is not null and (select compares_judges from {{ ref('settings') }})
group by all
