with named as (
    select condition, decider, false as is_held_out, estimates.*
    from {{ ref('jurybox', 'catch_estimates') }} as estimates
    inner join {{ ref('jurybox', 'deciders') }} using (decider_key)
    union all
    select
        (select any_value(condition) from {{ ref('jurybox', 'recommended_members') }}),
        'recommended',
        true,
        estimates.*
    from {{ ref('jurybox', 'catch_estimates') }} as estimates
    semi join (from {{ ref('jurybox', 'policy_standings') }} where is_recommended) using (policy_key)
)

select
    condition,
    decider,
    is_held_out,
    n_to_catch + n_others as n_items,
    n_to_catch,
    n_caught,
    n_false_alarms,
    {% for name in [
        'catch_rate', 'false_alarm_rate', 'precision', 'f1', 'balanced_accuracy', 'cost_per_100', 'flag_rate'
    ] -%}
        {{ estimate('rates.' ~ name, name) }},
    {% endfor -%}
    {{ catch_term('catch_labels') }} as catch_labels,
    miss_cost,
    n_undecided,
    {{ notes({
        'n_to_catch = 0': 'None of its labelled items is one to catch.',
        'n_others = 0': 'All of its labelled items are ones to catch.',
        'n_caught + n_false_alarms = 0': 'No precision: it flags nothing.',
        'n_undecided > 0': 'A failed answer or a tie counts as a miss on an item to catch, and as a false alarm on any other.',
    }) }} as note
from named
order by is_held_out desc, decider_key asc
