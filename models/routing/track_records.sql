with records as (
    select
        policy,
        support_bucket,
        verdict_position,
        count(*) as n_items,
        count(*) filter (is_correct) as n_correct
    from {{ ref('jurybox', 'candidate_verdicts') }}
    where is_first_third and support_bucket is not null
    group by all
),

buckets as (
    select
        policy,
        support_bucket,
        (sum(n_correct) + 0.5) / (sum(n_items) + 1) as bucket_accuracy
    from records
    group by all
)

-- Smoothed by five items at the accuracy of all verdicts with that support, which is also what a
-- label with no record gets.
select
    policy,
    support_bucket,
    verdict_position,
    (coalesce(n_correct, 0) + 5 * bucket_accuracy) / (coalesce(n_items, 0) + 5) as track_record
from buckets
cross join (select label_position as verdict_position from {{ ref('jurybox', 'scale') }})
left join records using (policy, support_bucket, verdict_position)
