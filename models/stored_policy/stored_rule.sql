with members as (
    select
        policy,
        condition,
        is_learned,
        needs_every_member,
        list(judge order by step, judge) as members
    from {{ ref('jurybox', 'routing_members') }}
    group by all
)

select
    policy,
    condition,
    members.members,
    (select min(levels_text) from {{ ref('jurybox', 'stg_conditions') }} where condition = members.condition)
        as levels_text,
    score,
    threshold,
    coalesce(is_certified, false) as is_certified,
    rules.ties,
    rules.quorum,
    members.needs_every_member,
    rules.is_ordered,
    settings.label_separator,
    settings.random_seed,
    confidence_unit,
    settings.range_low,
    settings.range_high,
    settings.pass_number,
    rules.needs_both_orders,
    sides.*,
    is_learned
from members
cross join {{ ref('jurybox', 'voting_rules') }} as rules
cross join {{ ref('jurybox', 'settings') }} as settings
cross join {{ ref('jurybox', 'stg_confidence_unit') }}
cross join {{ ref('jurybox', 'stg_sides') }} as sides
left join {{ ref('jurybox', 'certificate') }} using (policy)
