select
    item_id,
    policy,
    gold,
    scale.label as verdict,
    is_correct,
    sureness
from {{ ref('jurybox', 'recommended_outcomes') }}
cross join (select policy from {{ ref('jurybox', 'policy_standings') }} where is_recommended)
inner join {{ ref('jurybox', 'stg_items') }} using (item_key)
left join {{ ref('jurybox', 'scale') }} as scale on verdict_position = scale.label_position
left join (
    select policy, item_key, coalesce(probability, share * coalesce(confidence, 1))::double as sureness
    from {{ ref('jurybox', 'candidate_verdicts') }}
    where not is_refitted
) using (policy, item_key)
order by item_id
