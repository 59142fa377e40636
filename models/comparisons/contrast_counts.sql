with terms as (
    select
        contrast_key,
        decider,
        decider_key,
        sign,
        n_terms,
        min(decider_key) over (partition by contrast_key, decider) as first_key
    from {{ ref('jurybox', 'contrast_terms') }}
    inner join {{ ref('jurybox', 'deciders') }} using (condition)
    qualify count(*) over (partition by contrast_key, decider) = n_terms
),

-- An item counts only if it was answered under every condition of the contrast.
items as (
    select
        contrast_key,
        first_key,
        item_key,
        cluster_key,
        sum(sign * is_correct::integer)::integer as total
    from terms
    inner join {{ ref('jurybox', 'outcomes') }} using (decider_key)
    group by contrast_key, first_key, item_key, cluster_key
    having count(*) = min(n_terms)
),

clusters as (
    select
        contrast_key,
        first_key,
        cluster_key,
        count(*) as n_items,
        sum(total)::integer as total
    from items
    group by all
),

counts as (
    {{ cluster_kinds('clusters', ['contrast_key', 'first_key']) }}
),

contrasts as (
    select distinct
        contrast_key,
        kind,
        term,
        baseline,
        held_at,
        n_averaged as divisor,
        decider
    from {{ ref('jurybox', 'contrast_terms') }}
    cross join (select distinct decider from {{ ref('jurybox', 'deciders') }})
    where exists (from {{ ref('jurybox', 'outcomes') }})
)

select
    * exclude (first_key),
    decider || ': ' || kind as family,
    first_key is null as has_missing_cell
from contrasts
left join (select distinct contrast_key, decider, first_key from terms) using (contrast_key, decider)
left join counts using (contrast_key, first_key)
