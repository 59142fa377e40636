-- The mean is 1. Each weight is a multiple of 2^-16, so that sums of them are exact in any order.
with labels as (
    select item_key, coalesce(label_origin, 'gold') as label_origin, weight * coalesce(review_factor, 1) as weight
    from (select unnest(item_keys) as item_key, unnest(weights) as weight from {{ ref('jurybox', 'label_estimates') }})
    left join {{ ref('jurybox', 'stg_label_draws') }} using (item_key)
),

total as (
    select sum(weight::decimal(38, 12))::double / count(*) as mean_weight from labels
)

select
    item_key,
    greatest(round(65536 * weight / mean_weight), 1) / 65536 as label_weight,
    label_origin
from labels
cross join total
