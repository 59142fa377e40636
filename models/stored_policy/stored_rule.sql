with members as (
    select
        policy,
        condition,
        is_learned,
        needs_every_member,
        coalesce(list(judge order by step, judge) filter (judge is not null), []) as members
    from {{ ref('jurybox', 'recommended_members') }}
    where {{ applies('jury') }}
    group by all
),

-- A vote that can do without some members is certified only for as few answers as it was checked on.
checked as (
    select min(n_votes) as fewest_votes
    from {{ ref('jurybox', 'candidate_verdicts') }}
    semi join (select policy, unnest(checked) as item_key from {{ ref('jurybox', 'certificate') }} where is_certified)
        using (policy, item_key)
    where not is_refitted and {{ applies('judges') }}
)

select
    policy,
    condition,
    members.members,
    (select min(levels_text) from {{ ref('jurybox', 'stg_conditions') }} where condition = members.condition)
        as levels_text,
    if(threshold is not null, if(is_learned, 'probability', 'track_record'), null) as score,
    threshold,
    coalesce(is_certified, false) as is_certified,
    rules.ties,
    greatest(rules.quorum, if(members.needs_every_member, null, fewest_votes)) as quorum,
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
cross join checked
cross join {{ ref('jurybox', 'voting_rules') }} as rules
cross join {{ ref('jurybox', 'settings') }} as settings
cross join {{ ref('jurybox', 'stg_confidence_unit') }}
cross join {{ ref('jurybox', 'stg_sides') }} as sides
left join {{ ref('jurybox', 'certificate') }} using (policy)
