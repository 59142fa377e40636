select
    split,
    policy,
    condition,
    judge,
    n_repeats,
    n_repeats * if(is_split, 1, n_answers / n_items) as calls_per_item,
    mean_cost * calls_per_item as cost_per_item
from {{ ref('jurybox', 'score_fits') }}
inner join {{ ref('jurybox', 'score_candidates') }} using (split, policy, condition, n_repeats)
inner join {{ ref('jurybox', 'deciders') }} using (condition, decider_key)
inner join {{ ref('jurybox', 'panel') }} using (condition)
cross join {{ ref('jurybox', 'judge_overlap') }}
cross join (select count(*) as n_items from {{ ref('jurybox', 'stg_items') }})
where decider in (judge, 'jury')
