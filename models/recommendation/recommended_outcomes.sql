select item_key, cluster_key, label_weight, verdict_position, is_correct, is_to_catch, is_flagged
from {{ ref('jurybox', 'policy_outcomes') }}
semi join (from {{ ref('jurybox', 'policy_standings') }} where is_recommended) using (policy_key)
union all
select item_key, cluster_key, label_weight, null, is_correct, is_to_catch, is_flagged
from {{ ref('jurybox', 'outcomes') }}
inner join {{ ref('jurybox', 'deciders') }} as deciders using (decider_key)
semi join {{ ref('jurybox', 'recommended_members') }} as members
    on deciders.condition = members.condition and decider = members.judge
where not (select has_labels from {{ ref('jurybox', 'settings') }})
