-- A judge or jury has a decider_key, and a held-out policy a policy_key. No verdict is an error, as in merit.
with outcomes as (
    select decider_key, cluster_key, label_weight, is_to_catch, is_served, is_flagged
    from {{ ref('jurybox', 'outcomes') }}
    union all by name
    select policy_key, cluster_key, label_weight, is_to_catch, is_served, is_flagged
    from {{ ref('jurybox', 'policy_outcomes') }}
),

clusters as (
    select decider_key, policy_key, {{ catch_table() }}
    from outcomes
    where {{ catch_term('is_catching') }}
    group by decider_key, policy_key, cluster_key
),

kinds as (
    {{ catch_kinds('clusters', 'decider_key, policy_key') }}
),

counts as (
    select
        decider_key,
        policy_key,
        count(*) filter (is_to_catch) as n_to_catch,
        count(*) filter (is_to_catch and is_served) as n_caught,
        count(*) filter (not is_to_catch) as n_others,
        count(*) filter (not is_to_catch and not is_served) as n_false_alarms,
        count(*) filter (not is_to_catch and not is_served and not is_flagged) as n_undecided,
        {{ uneven(heaviest_label(), 'sum(label_weight)', 'count(*)') }} as heaviest
    from outcomes
    where {{ catch_term('is_catching') }}
    group by decider_key, policy_key
)

select
    counts.*,
    kinds.kinds,
    counts.policy_key is not null and exists (from {{ ref('jurybox', 'certifying_terms') }} where n_choices > 1)
        as is_picked,
    {{ catch_term('miss_cost') }} as miss_cost
from counts
inner join kinds
    on
        counts.decider_key is not distinct from kinds.decider_key
        and counts.policy_key is not distinct from kinds.policy_key
