with own as (
    select
        item_id,
        max(value_form) filter (field = 'chance')::double as chance,
        bool_or(field = 'gold' and label_form is not null) as has_gold
    from {{ ref('jurybox', 'stg_item_values') }}
    left join {{ ref('jurybox', 'stg_labels') }} on field = 'gold' and value_text = label_text
    group by all
),

labels as (
    select item_id, chance, 0 as label_round, 'gold' as label_origin, 2 as precedence
    from own
    where has_gold or item_id in (select item_id from {{ ref('jurybox', 'stg_ratings') }})
    union all
    -- The chance of a review is that of a second look, and says nothing of how the item came by its first label.
    select item_id, if(is_drawn, chance, null), label_round, label_origin, if(is_drawn, 1, 3)
    from {{ ref('jurybox', 'stg_gold_corrections') }}
    where value_text is not null
)

select item_key, chance, label_round::double as label_round, label_origin, coalesce(review_factor, 1) as review_factor
from labels
inner join {{ ref('jurybox', 'stg_items') }} using (item_id)
left join {{ ref('jurybox', 'stg_reviews') }} using (item_id)
semi join {{ ref('jurybox', 'stg_golds') }} using (item_id)
qualify row_number() over (partition by item_key order by precedence, label_round, chance, label_origin) = 1
