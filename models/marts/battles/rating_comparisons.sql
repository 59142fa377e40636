with systems as (
    select system_key, system, judged.rating.value as judged, leads
    from {{ ref('jurybox', 'rating_estimates') }}
    inner join ({{ named_systems() }}) using (system_key)
),

pairs as (
    select system_key, system, judged, unnest(leads, max_depth := 2) from systems
)

select
    pairs.system as system_a,
    rivals.system as system_b,
    rivals.judged - pairs.judged as judged_difference,
    {{ estimate('pairs.difference', 'difference') }},
    p_adjusted,
    case
        when p_adjusted >= 1 - confidence_level then 'undecided'
        when pairs.difference.value > 0 then 'better'
        else 'worse'
    end as conclusion
from pairs
inner join systems as rivals on pairs.rival_key = rivals.system_key
cross join {{ ref('jurybox', 'settings') }}
order by pairs.system_key, rivals.system_key
