with clusters as (
    select
        condition,
        judge,
        slice_key,
        cluster_key,
        count(*) as n_items,
        count(*) filter (is_correct) as n_correct,
        count(*) filter (is_failed) as n_failed
    from {{ ref('stg_judgments') }}
    inner join {{ ref('slice_items') }} using (item_key)
    where (select compares_judges from {{ ref('settings') }})
    group by all
)

select
    condition,
    judge,
    slice_key,
    sum(n_failed)::bigint as n_failed,
    {{ cluster_sums() }} as sums
from clusters
group by all
