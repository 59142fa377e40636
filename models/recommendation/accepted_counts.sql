with accepted as (
    select policy, unnest(checked) as item_key
    from {{ ref('jurybox', 'certificate') }}
    where is_certified
),

clusters as (
    select verdict_position, cluster_key, {{ cluster_counts() }}
    from {{ ref('jurybox', 'candidate_verdicts') }}
    semi join accepted using (policy, item_key)
    where not is_refitted
    group by all
)

select
    verdict_position,
    {{ cluster_sums() }} as sums
from clusters
group by all
