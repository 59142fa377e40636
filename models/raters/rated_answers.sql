with rated as (
    select distinct item_key from {{ ref('jurybox', 'left_out_ratings') }}
),

answers as (
    select condition, judge as decider, item_key, label_position, number
    from {{ ref('jurybox', 'stg_judgments') }}
    semi join rated using (item_key)
    union all
    select
        condition,
        'jury' as decider,
        item_key,
        verdict_position,
        if({{ applies('score_choices') }}, means.number, scale.number) as number
    from (from {{ ref('jurybox', 'jury_decisions') }} semi join rated using (item_key))
    full join (from {{ ref('jurybox', 'jury_means') }} semi join rated using (item_key)) as means
        using (condition, item_key)
    left join {{ ref('jurybox', 'scale') }} as scale on verdict_position = scale.label_position
),

-- The key 0 stands for the recommended policy.
keyed as (
    select decider_key, item_key, label_position, number
    from answers
    inner join {{ ref('jurybox', 'deciders') }} using (condition, decider)
    union all
    select 0, item_key, label_position, number from {{ ref('jurybox', 'recommended_answers') }}
)

select
    decider_key,
    item_key,
    coalesce(nullif(label_position, {{ split_position() }}), number) as own_answer,
    coalesce(number, label_position) as own_place
from keyed
