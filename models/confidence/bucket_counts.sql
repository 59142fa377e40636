with clusters as (
    select
        scored_key,
        score,
        {{ score_bucket('score_value') }} as bucket,
        cluster_key,
        count(*) as n_items,
        count(*) filter (is_correct) as n_correct,
        count(*) filter (is_single_vote) as n_single_vote,
        {{ exact_sum('score_value') }} as score_total
    from {{ ref('jurybox', 'scored_verdicts') }}
    group by all
)

select
    scored_key,
    score,
    bucket,
    sum(n_single_vote)::bigint as n_single_vote,
    sum(score_total)::double as score_total,
    {{ cluster_sums() }} as sums
from clusters
group by all
