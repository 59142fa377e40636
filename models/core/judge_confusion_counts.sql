select
    condition,
    judge,
    gold_position,
    label_position,
    count(*) as n_items,
    sum(label_weight) as total_weight
from {{ ref('jurybox', 'stg_judgments') }}
inner join {{ ref('jurybox', 'label_weights') }} using (item_key)
where gold_position is not null and {{ applies('judges') }}
group by all
