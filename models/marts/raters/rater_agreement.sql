select
    rater,
    coalesce(sums.n_items, 0) as n_items,
    {{ estimate('accuracy', 'agreement') }},
    {{ notes({'sums is null': 'No agreement: nobody else rated any of their items.'}) }} as note
from (select distinct rater from {{ ref('jurybox', 'stg_ratings') }})
left join {{ ref('jurybox', 'rater_estimates') }} using (rater)
order by rater
