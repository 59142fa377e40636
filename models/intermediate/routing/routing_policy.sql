with members as (
    select
        policy,
        condition,
        list(judge order by judge) as members
    from {{ ref('routing_members') }}
    group by all
)

select
    policy,
    condition,
    members,
    (select min(levels_text) from {{ ref('stg_conditions') }} where condition = members.condition) as levels_text,
    score,
    step as threshold_step,
    coalesce(is_certified, false) as is_certified,
    rules.*,
    (select random_seed from {{ ref('settings') }}) as random_seed
from members
cross join {{ ref('voting_rules') }} as rules
left join {{ ref('certificate') }} using (policy)
