-- Whose verdicts the confidence tables describe. `policy` is null except for the recommended one.
with recommended as (
    select
        condition,
        case
            when policy = 'full_jury' then 'jury'
            when n_members = 1 and not members.is_learned and policy not in ('best_cut', 'repeated_judge')
                then min(judge)
            else policy
        end as decider,
        policy
    from {{ ref('jurybox', 'chosen_members') }} as members
    semi join (from {{ ref('jurybox', 'policy_standings') }} where is_recommended) using (policy)
    where split = 'all'
    group by condition, policy, n_members, members.is_learned
),

sizes as (
    select condition, 'jury' as decider, sum(label_weight) as all_weight
    from {{ ref('jurybox', 'jury_outcomes') }}
    group by all
    union all
    select recommended.condition, decider, sum(label_weight)
    from {{ panel_items() }}
    inner join recommended using (policy)
    where decider <> 'jury' and {{ is_described() }}
    group by all
)

select
    row_number() over (order by condition_position, decider <> 'jury')::integer as scored_key,
    condition,
    decider,
    policy,
    coalesce(all_weight, 0) as all_weight
from (select condition, decider from {{ ref('jurybox', 'deciders') }} where decider = 'jury')
full join recommended using (condition, decider)
left join sizes using (condition, decider)
inner join {{ ref('jurybox', 'conditions') }} using (condition)
