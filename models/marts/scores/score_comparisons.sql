select
    family,
    a.decider as decider_a,
    a.condition as condition_a,
    b.decider as decider_b,
    b.condition as condition_b,
    coalesce(n_items, 0) as n_items,
    pair.a.value as pearson_a,
    pair.b.value as pearson_b,
    {{ estimate('pairs.difference', 'difference') }},
    pairs.difference.p_value,
    p_adjusted,
    {{ conclusion() }} as conclusion,
    {{ notes({'pair is null': 'No comparison: the two sides share items in fewer than three clusters.'}) }} as note
from (select *, pair.difference from {{ ref('jurybox', 'score_pair_estimates') }}) as pairs
cross join {{ ref('jurybox', 'settings') }}
inner join {{ ref('jurybox', 'deciders') }} as a on pairs.key_a = a.decider_key
inner join {{ ref('jurybox', 'deciders') }} as b on pairs.key_b = b.decider_key
order by pair_key
