-- Each rating beside the item's other ratings. An answer is a label, or with a bare range the number itself.
with ratings as (
    select
        item_key,
        cluster_key,
        coalesce(label_weight, 1) as label_weight,
        rater,
        coalesce(label_position, number) as answer,
        coalesce(number, label_position) as place,
        count(*) over item - 1 as n_others,
        count(*) over (partition by item_key, answer) - 1 as n_agreeing,
        sum(place::decimal(24, 12)) over item - place::decimal(24, 12) as others_total
    from {{ ref('jurybox', 'stg_ratings') }}
    inner join {{ ref('jurybox', 'stg_items') }} using (item_id)
    left join {{ ref('jurybox', 'label_weights') }} using (item_key)
    window item as (partition by item_key)
)

select
    * exclude (others_total),
    others_total::double / n_others as others_mean
from ratings
where n_others > 0
