with verdicts as (
    select policy, item_key, cluster_key, verdict_position, gold_position
    from {{ panel_items() }}
    where held_out_fold is not null
    union all
    select 'constant', item_key, cluster_key, verdict_position, gold_position
    from {{ ref('jurybox', 'constant_verdicts') }}
)

select
    policy_key,
    item_key,
    cluster_key,
    label_weight,
    verdict_position,
    coalesce(verdict_position = gold_position, false) as is_correct,
    {{ is_to_catch('gold_position') }} as is_to_catch,
    {{ is_to_catch('verdict_position') }} as is_flagged,
    {{ is_served('verdict_position', 'gold_position') }} as is_served
from verdicts
inner join {{ ref('jurybox', 'policies') }} using (policy)
inner join {{ ref('jurybox', 'label_weights') }} using (item_key)
