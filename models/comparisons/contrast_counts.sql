with counts as (
    {{ contrast_kinds(ref('jurybox', 'contrast_deciders'), ref('jurybox', 'outcomes')) }}
),

contrasts as (
    select distinct
        contrast_key,
        kind,
        term,
        baseline,
        held_at,
        (n_terms / 2)::integer as n_per_side,
        n_averaged::integer as n_averaged,
        decider
    from {{ ref('jurybox', 'contrast_terms') }}
    cross join (select distinct decider from {{ ref('jurybox', 'deciders') }})
    where exists (from {{ ref('jurybox', 'outcomes') }})
)

select
    *,
    decider || ': ' || kind as family,
    first_key is null as has_missing_cell
from contrasts
left join (select distinct contrast_key, decider, first_key from {{ ref('jurybox', 'contrast_deciders') }})
    using (contrast_key, decider)
left join counts using (contrast_key, first_key)
