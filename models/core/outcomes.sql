-- Whole-number keys, because the pairing that follows is the largest join of the build.
with named as (
    select
        condition,
        judge as decider,
        item_key,
        cluster_key,
        is_correct,
        label_position as verdict_position,
        gold_position
    from {{ ref('jurybox', 'stg_judgments') }}
    where is_correct is not null
    union all
    select
        condition,
        'jury' as decider,
        item_key,
        cluster_key,
        is_correct,
        verdict_position,
        gold_position
    from {{ ref('jurybox', 'jury_outcomes') }}
)

select
    decider_key,
    item_key,
    cluster_key,
    label_weight,
    is_correct,
    {{ is_to_catch('gold_position') }} as is_to_catch,
    {{ is_to_catch('verdict_position') }} as is_flagged,
    if({{ catch_term('is_catching') }}, {{ is_served('verdict_position', 'gold_position') }}, is_correct) as is_served
from named
inner join {{ ref('jurybox', 'deciders') }} using (condition, decider)
inner join {{ ref('jurybox', 'label_weights') }} using (item_key)
