with clusters as (
    select
        rater,
        cluster_key,
        count(*) as n_items,
        {{ exact_sum('n_agreeing / n_others') }} as n_correct,
        sum(label_weight) as weight_total,
        sum((label_weight * n_agreeing / n_others)::decimal(24, 15)) as weight_correct,
        max(label_weight) as heaviest
    from {{ ref('jurybox', 'left_out_ratings') }}
    group by all
)

select
    rater,
    {{ cluster_sums(fractional=true) }} as sums
from clusters
group by all
