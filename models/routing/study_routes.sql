-- The checking items are routed like those without gold, to show what the rule does for each label.
with study_answers as (
    select
        judgments.*,
        judgments.condition = policy.condition as is_policy_condition,
        true as is_known_judge,
        false as is_unusable
    from {{ ref('jurybox', 'stg_judgments') }} as judgments
    cross join {{ ref('jurybox', 'stored_rule') }} as policy
    anti join (from {{ ref('jurybox', 'folds') }} where is_first_third) using (item_key)
),

routes as (
    {{ routed('study_answers', {
        'stored_rule': ref('jurybox', 'stored_rule'),
        'stored_judges': ref('jurybox', 'stored_judges'),
        'stored_track_records': ref('jurybox', 'stored_track_records'),
        'stored_labels': ref('jurybox', 'stored_labels'),
    }) }}
)

select
    routes.*,
    items.gold,
    items.cluster_key
from routes
inner join {{ ref('jurybox', 'stg_items') }} as items using (item_id)
