with top_buckets as (
    select
        condition_a,
        condition_b,
        a.score,
        a.bucket_from,
        pairs.difference as overall_change,
        pairs.conclusion in ('better', 'worse') as has_moved,
        a.n_items as n_top_a,
        b.n_items as n_top_b,
        a.accuracy as top_accuracy_a,
        b.accuracy as top_accuracy_b,
        b.accuracy - a.accuracy as top_change,
        if(overall_change > 0, b.accuracy_high, a.accuracy_high) as top_high_when_better,
        top_high_when_better - if(overall_change > 0, a.accuracy, b.accuracy) as top_rise_at_most
    from {{ ref('jurybox', 'comparisons') }} as pairs
    inner join {{ ref('jurybox', 'confidence_buckets') }} as a on condition_a = a.condition
    inner join {{ ref('jurybox', 'confidence_buckets') }} as b
        on condition_b = b.condition and a.score = b.score and a.bucket = b.bucket
    where decider_a = 'jury' and decider_b = 'jury' and pairs.n_items > 0
    qualify a.bucket = max(a.bucket) over (partition by condition_a, condition_b, a.score)
)

select
    top_buckets.* exclude (has_moved, top_high_when_better, top_rise_at_most),
    has_moved
    and abs(overall_change) >= min_effect
    and top_change / overall_change < 1 / 3
    -- A small bucket moves by chance, and one that is already near the target has no room to.
    and least(n_top_a, n_top_b) >= 30
    and top_rise_at_most < abs(overall_change)
    and top_high_when_better < target_accuracy as is_score_at_fault
from top_buckets
cross join {{ ref('jurybox', 'settings') }}
order by condition_a, condition_b, score
