-- A decider is known by its key under the contrast's first condition, which keeps later joins on whole numbers.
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
