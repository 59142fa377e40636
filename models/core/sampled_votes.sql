select
    condition,
    judge,
    item_key,
    folds.cluster_key,
    folds.gold_position,
    fold,
    label_weight,
    label_position,
    weight,
    confidence
from {{ ref('jurybox', 'stg_judgments') }}
inner join {{ ref('jurybox', 'folds') }} as folds using (item_key)
where is_sampled
