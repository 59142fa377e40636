select
    policy,
    condition,
    score,
    bucket,
    bucket / 10 as bucket_from,
    (bucket + 1) / 10 as bucket_to,
    sums.n_items,
    sums.n_correct,
    n_single_vote,
    sums.weighted.n_items / all_weight as coverage,
    {{ estimate('accuracy', 'accuracy') }},
    mean_score,
    single_vote_share
from {{ ref('jurybox', 'policy_bucket_estimates') }}
inner join {{ ref('jurybox', 'scored_deciders') }} using (scored_key)
order by score, bucket
