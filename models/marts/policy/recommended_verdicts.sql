select
    item_id,
    policy,
    gold,
    scale.label as verdict,
    is_correct
from {{ ref('jurybox', 'policy_outcomes') }}
semi join (from {{ ref('jurybox', 'policy_standings') }} where is_recommended) using (policy_key)
inner join {{ ref('jurybox', 'policies') }} using (policy_key)
inner join {{ ref('jurybox', 'stg_items') }} using (item_key)
left join {{ ref('jurybox', 'scale') }} as scale on verdict_position = scale.label_position
order by item_id
