with scores as (
    select measure, system_key, system, judged, score.value as score
    from {{ ref('jurybox', 'system_estimates') }}
    inner join {{ ref('jurybox', 'system_names') }} using (system_key)
    where slice = 'all'
)

select
    a.system as system_a,
    b.system as system_b,
    a.measure,
    a.score as score_a,
    b.score as score_b,
    b.judged - a.judged as judged_difference,
    {{ estimate('pairs.difference', 'difference') }},
    pairs.difference.p_value,
    p_adjusted,
    {{ conclusion() }} as conclusion,
    {{ notes({'pairs.difference is null': 'No comparison: one of the two has no corrected score.'}) }} as note
from scores as a
inner join scores as b on a.measure = b.measure and a.system_key < b.system_key
left join {{ ref('jurybox', 'system_pair_estimates') }} as pairs
    on a.measure = pairs.measure and a.system_key = pairs.key_a and b.system_key = pairs.key_b
cross join {{ ref('jurybox', 'settings') }}
order by a.measure, a.system_key, b.system_key
