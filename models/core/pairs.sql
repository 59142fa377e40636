with pairs as (
    select
        'decider: ' || a.decider as family,
        a.decider_key as key_a,
        b.decider_key as key_b
    from {{ ref('jurybox', 'deciders') }} as a
    inner join {{ ref('jurybox', 'deciders') }} as b on a.decider = b.decider and a.decider_key < b.decider_key
    union all
    select
        'condition: ' || a.condition as family,
        a.decider_key as key_a,
        b.decider_key as key_b
    from {{ ref('jurybox', 'deciders') }} as a
    inner join {{ ref('jurybox', 'deciders') }} as b on a.condition = b.condition and a.decider_key < b.decider_key
    where a.is_compared and b.is_compared
)

select
    *,
    row_number() over (order by family desc, key_a asc, key_b asc)::integer as pair_key
from pairs
where exists (from {{ ref('jurybox', 'stg_items') }} where is_scored)
