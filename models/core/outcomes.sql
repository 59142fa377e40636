-- Whole-number keys, because the pairing that follows is the largest join of the build.
with named as (
    select
        condition,
        judge as decider,
        item_key,
        cluster_key,
        is_correct
    from {{ ref('jurybox', 'stg_judgments') }}
    where is_correct is not null
    union all
    select
        condition,
        'jury' as decider,
        item_key,
        cluster_key,
        is_correct
    from {{ ref('jurybox', 'jury_outcomes') }}
)

select
    decider_key,
    item_key,
    cluster_key,
    is_correct
from named
inner join {{ ref('jurybox', 'deciders') }} using (condition, decider)
