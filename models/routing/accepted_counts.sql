with clusters as (
    select
        verdict,
        cluster_key,
        count(*) as n_items,
        count(*) filter (verdict = gold) as n_correct
    from {{ ref('jurybox', 'study_routes') }}
    where route = 'accept' and gold is not null
    group by all
)

select
    verdict,
    {{ cluster_sums() }} as sums
from clusters
group by all
