select
    policy_key,
    item_key,
    cluster_key,
    verdict_position,
    coalesce(verdict_position = gold_position, false) as is_correct,
    n_calls,
    cost
from {{ panel_items() }}
inner join {{ ref('jurybox', 'policies') }} using (policy)
where held_out_fold is not null
union all
select policy_key, item_key, cluster_key, constant_position, gold_position = constant_position, 0, 0
from {{ ref('jurybox', 'folds') }}
inner join {{ ref('jurybox', 'constant_answers') }} on fold = held_out_fold
inner join {{ ref('jurybox', 'policies') }} on policy = 'constant'
