select
    item_key,
    predictions.cluster_key,
    label_weight,
    range_low + x / 1e6 * (range_high - range_low) as score,
    gold_number as gold
from {{ ref('jurybox', 'score_predictions') }} as predictions
semi join (from {{ ref('jurybox', 'score_standings') }} where is_recommended and {{ scores_decide() }}) using (policy)
inner join {{ ref('jurybox', 'stg_items') }} using (item_key)
inner join {{ ref('jurybox', 'label_weights') }} using (item_key)
cross join (select range_low, range_high from {{ ref('jurybox', 'settings') }})
