with ratings as (
    select item_id, rater, {{ turned_back('label_position') }} as label_position, number
    from {{ ref('jurybox', 'stg_gold_rows') }}
    inner join {{ ref('jurybox', 'stg_labels') }} using (label_text)
    cross join {{ ref('jurybox', 'stg_sides') }}
    where is_rating and label_form is not null
)

-- A person who saw a pair in both orders and changed their mind has given it no rating.
select
    item_id,
    rater,
    min(label_position) as label_position,
    min(number) as number
from ratings
group by all
having count(distinct label_position) <= 1
