select
    condition,
    score,
    bucket,
    bucket / 10 as bucket_from,
    (bucket + 1) / 10 as bucket_to,
    sums.n_items,
    sums.n_correct,
    n_single_vote,
    sums.n_items / jury.n_items as coverage,
    {{ estimate('accuracy', 'accuracy') }},
    score_total / sums.n_items as mean_score,
    n_single_vote / sums.n_items as single_vote_share
from {{ ref('jurybox', 'bucket_estimates') }}
inner join (from {{ ref('jurybox', 'jury_accuracy') }} where slice = 'all') as jury using (condition)
inner join {{ ref('jurybox', 'conditions') }} using (condition)
order by condition_position, score, bucket
