with rankings as (
    select
        condition,
        score,
        n_all_items,
        -- Each wrong verdict is outranked by the right ones above it, and by half of those level with it.
        sum((n_items - n_correct) * (2 * n_correct_from_top - n_correct))
        / nullif(2 * n_all_correct * (n_all_items - n_all_correct), 0) as auroc,
        {{ exact_sum('n_items / n_all_items * (1 - n_correct_from_top / n_items_from_top)') }}::double as aurc
    from {{ ref('jurybox', 'score_levels') }}
    group by condition, score, n_all_items, n_all_correct
),

-- Where the cut falls among equal scores, they are taken in proportion.
cuts as (
    select
        condition,
        score,
        percent,
        n_all_items * percent / 100 as n_taken,
        (n_correct_from_top - (n_items_from_top - n_taken) * n_correct / n_items) / n_taken as accuracy
    from {{ ref('jurybox', 'score_levels') }}
    cross join unnest([25, 50, 75]) as percents (percent)
    where n_items_from_top - n_items < n_taken and n_taken <= n_items_from_top
),

equal_coverage as (
    select
        condition,
        score,
        any_value(accuracy) filter (percent = 25) as accuracy_at_25,
        any_value(accuracy) filter (percent = 50) as accuracy_at_50,
        any_value(accuracy) filter (percent = 75) as accuracy_at_75
    from cuts
    group by all
),

calibration as (
    select
        condition,
        score,
        sum(abs(n_correct - n_items * mean_score) order by bucket) / sum(n_items) as ece
    from {{ ref('jurybox', 'confidence_buckets') }}
    group by all
)

select
    condition,
    score,
    n_all_items as n_items,
    auroc,
    aurc,
    ece,
    accuracy_at_25,
    accuracy_at_50,
    accuracy_at_75,
    {{ notes({'auroc is null': 'No AUROC: the verdicts are all right or all wrong.'}) }} as note
from rankings
inner join equal_coverage using (condition, score)
inner join calibration using (condition, score)
inner join {{ ref('jurybox', 'conditions') }} using (condition)
order by condition_position, score
