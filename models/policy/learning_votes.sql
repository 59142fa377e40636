select
    condition,
    judge_position,
    item_key,
    cluster_key,
    fold,
    gold_position,
    label_weight,
    coalesce(label_position, 0) as label_position,
    weight::double as weight,
    coalesce(confidence, 0)::double as confidence
from {{ ref('jurybox', 'sampled_votes') }}
inner join {{ ref('jurybox', 'learning_judges') }} using (condition, judge)
semi join {{ ref('jurybox', 'choosing_items') }} using (condition, item_key)
where gold_position is not null
