with answers as (
    select
        decider_key,
        item_key,
        item_weight,
        label_position
    from {{ ref('jurybox', 'stg_judgments') }} as judgments
    inner join {{ ref('jurybox', 'deciders') }} as deciders
        on judgments.condition = deciders.condition and judgments.judge = deciders.decider
    inner join {{ ref('jurybox', 'item_weights') }} using (item_key)
    where is_compared and {{ applies('agreement') }}
),

judge_pairs as (
    select
        a.condition,
        a.decider as judge_a,
        b.decider as judge_b,
        a.decider_key as key_a,
        b.decider_key as key_b
    from {{ ref('jurybox', 'deciders') }} as a
    inner join {{ ref('jurybox', 'deciders') }} as b on a.condition = b.condition and a.decider_key < b.decider_key
    where a.is_compared and b.is_compared and b.decider <> 'jury'
),

agreements as (
    select
        key_a,
        key_b,
        count(*) as n_shared,
        count(a.label_position = b.label_position) as n_both_valid,
        count(*) filter (a.label_position = b.label_position) as n_agreed,
        sum((a.label_position = b.label_position)::integer * a.item_weight)
        / sum(a.item_weight) filter ((a.label_position = b.label_position) is not null) as agreement
    from judge_pairs
    inner join answers as a on key_a = a.decider_key
    inner join answers as b on key_b = b.decider_key and a.item_key = b.item_key
    group by all
)

select *
from judge_pairs
inner join agreements using (key_a, key_b)
