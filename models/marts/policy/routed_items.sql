with unlabelled as (
    select item_id, coalesce(ballot_key, 0) as ballot_key
    from {{ ref('jurybox', 'stg_items') }}
    left join (from {{ ref('jurybox', 'ballots') }} semi join {{ ref('jurybox', 'stored_rule') }} using (condition))
        using (item_key)
    where gold is null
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
        select 0 as ballot_key, 1 as call_position
    )
    semi join unlabelled using (ballot_key)
),

ballot_routes as (
    {{ routed('ballot_answers', {
        'stored_rule': ref('jurybox', 'stored_rule'),
        'stored_judges': ref('jurybox', 'stored_judges'),
        'stored_weights': ref('jurybox', 'stored_weights'),
        'stored_stops': ref('jurybox', 'stored_stops'),
        'stored_cuts': ref('jurybox', 'stored_cuts'),
        'stored_track_records': ref('jurybox', 'stored_track_records'),
        'stored_confidences': ref('jurybox', 'stored_confidences'),
        'stored_labels': ref('jurybox', 'stored_labels'),
    }) }}
),

routes as (
    select unlabelled.item_id, routes.* exclude (item_id)
    from unlabelled
    inner join ballot_routes as routes on ballot_key = routes.item_id::integer
),

audits as (
    select max(label_round) as audited_round
    from {{ ref('jurybox', 'stg_label_draws') }}
    where label_origin in ('queue', 'audit')
)

select routes.* replace ({{ is_audit("route = 'accept'", 'audited_round') }} as is_audit)
from routes
cross join audits
cross join (select random_seed from {{ ref('jurybox', 'stored_rule') }})
order by item_id
