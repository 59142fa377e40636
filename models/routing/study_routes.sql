-- The checking items are routed like those without gold, to show what the rule does for each label.
with policy_ballots as (
    select item_key, ballot_key
    from {{ ref('jurybox', 'ballots') }}
    semi join {{ ref('jurybox', 'stored_rule') }} using (condition)
),

-- Ballot 0 stands for the items that have no answer under the rule's condition.
ballot_answers as (
    select
        *,
        ballot_key::varchar as item_id,
        ballot_key > 0 as is_policy_condition,
        true as is_known_judge,
        false as is_unusable
    from (
        from {{ ref('jurybox', 'ballot_votes') }} semi join {{ ref('jurybox', 'stored_rule') }} using (condition)
        union all by name
        select 0 as ballot_key
    )
),

ballot_routes as (
    {{ routed('ballot_answers', {
        'stored_rule': ref('jurybox', 'stored_rule'),
        'stored_judges': ref('jurybox', 'stored_judges'),
        'stored_weights': ref('jurybox', 'stored_weights'),
        'stored_stops': ref('jurybox', 'stored_stops'),
        'stored_track_records': ref('jurybox', 'stored_track_records'),
        'stored_labels': ref('jurybox', 'stored_labels'),
    }) }}
),

routes as (
    select items.item_id, routes.* exclude (item_id), items.gold, items.cluster_key
    from {{ ref('jurybox', 'stg_items') }} as items
    anti join (from {{ ref('jurybox', 'folds') }} where is_first_third) using (item_key)
    left join policy_ballots using (item_key)
    inner join ballot_routes as routes on coalesce(ballot_key, 0) = routes.item_id::integer
)

select routes.* replace ({{ is_audit("route = 'accept'") }} as is_audit)
from routes
cross join (select random_seed from {{ ref('jurybox', 'stored_rule') }})
