-- A person who saw a pair in both orders and changed their mind has given it no rating.
select
    item_id,
    rater,
    min(label_position) as label_position,
    min(number) as number
from {{ ref('jurybox', 'stg_rating_facts') }}
group by all
having count(distinct label_position) <= 1
