-- The checking items are routed like those without gold, to show what the rule does for each label.
with study_answers as (
    select
        judgments.*,
        judgments.condition = policy.condition as is_policy_condition,
        true as is_known_judge,
        false as is_unusable
    from {{ ref('stg_judgments') }} as judgments
    cross join {{ ref('routing_policy') }} as policy
    anti join (from {{ ref('folds') }} where is_first_third) using (item_key)
),

routes as (
    {{ routed('study_answers', {
        'routing_policy': ref('routing_policy'),
        'routing_members': ref('routing_members'),
        'routing_track_records': ref('routing_track_records'),
        'scale': ref('scale'),
    }) }}
)

select
    routes.*,
    items.gold,
    items.cluster_key
from routes
inner join {{ ref('stg_items') }} as items using (item_id)
