-- If a score means what it says, accuracy climbs from each bucket to the next.
select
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
from {{ ref('jurybox', 'bucket_estimates') }}
inner join (from {{ ref('jurybox', 'scored_deciders') }} where decider = 'jury') using (condition)
inner join {{ ref('jurybox', 'conditions') }} using (condition)
order by condition_position, score, bucket
