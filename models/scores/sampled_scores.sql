select
    decider_key,
    item_key,
    folds.cluster_key,
    fold,
    {{ whole_weight() }} as w,
    {{ in_millionths('score') }} as x,
    {{ in_millionths('gold') }} as g
from {{ ref('jurybox', 'decider_scores') }}
inner join {{ ref('jurybox', 'folds') }} as folds using (item_key, label_weight)
cross join {{ ref('jurybox', 'settings') }}
where is_sampled and score is not null and {{ applies('score_choices') }}
