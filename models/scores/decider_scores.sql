with named as (
    select condition, judge as decider, item_key, number
    from {{ ref('jurybox', 'stg_judgments') }}
    where {{ applies('scores') }}
    union all
    select condition, 'jury' as decider, item_key, number
    from {{ ref('jurybox', 'jury_means') }}
)

select
    decider_key,
    item_key,
    cluster_key,
    label_weight,
    number as score,
    gold_number as gold
from named
inner join {{ ref('jurybox', 'deciders') }} using (condition, decider)
inner join {{ ref('jurybox', 'stg_items') }} using (item_key)
inner join {{ ref('jurybox', 'label_weights') }} using (item_key)
where gold_number is not null
