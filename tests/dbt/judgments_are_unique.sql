-- Every count downstream assumes one answer for each condition, item and judge.
select
    condition,
    item_id,
    judge
from {{ ref('stg_judgments') }}
group by all
having count(*) > 1
