with rankings as (
    select
        scored_key,
        score,
        n_all_items as n_items,
        sum(n_decided)::bigint as n_decided,
        -- Each wrong verdict is outranked by the right ones above it, and by half of those level with it.
        -- An item with no verdict is left out: it scores 0 and is wrong by definition, which is no skill.
        sum(n_wrong * (2 * n_correct_from_top - n_correct)) / nullif(2 * n_all_correct * sum(n_wrong), 0) as auroc,
        {{ exact_sum('levels.n_items / n_all_items * (1 - n_correct_from_top / n_items_from_top)') }}::double as aurc
    from {{ ref('jurybox', 'score_levels') }} as levels
    group by scored_key, score, n_all_items, n_all_correct
),

-- Where the cut falls among equal scores, they are taken in proportion.
cuts as (
    select
        scored_key,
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
        scored_key,
        score,
        any_value(accuracy) filter (percent = 25) as accuracy_at_25,
        any_value(accuracy) filter (percent = 50) as accuracy_at_50,
        any_value(accuracy) filter (percent = 75) as accuracy_at_75
    from cuts
    group by all
),

calibration as (
    select
        scored_key,
        score,
        sum(abs(sums.n_correct - score_total) order by bucket) / sum(sums.n_items) as ece
    from {{ ref('jurybox', 'bucket_counts') }}
    group by all
),

cells as (
    select
        scored_key,
        score,
        -- Resampling whole groups of clusters is as valid as resampling clusters, and bounded.
        cluster_key % 200 as cluster,
        threshold,
        {{ score_bucket('score_value') }} as bucket,
        count(*) as n_items,
        count(*) filter (is_correct) as n_correct,
        count(*) filter (not is_decided) as n_undecided,
        {{ exact_sum('score_value') }}::double as score_total
    from {{ ref('jurybox', 'scored_verdicts') }}
    inner join (select scored_key, score, score_value, threshold from {{ ref('jurybox', 'score_levels') }})
        using (scored_key, score, score_value)
    group by all
),

listed as (
    select
        scored_key,
        score,
        list_sort(list(struct_pack(cluster, threshold, bucket, n_items, n_correct, n_undecided, score_total))) as cells
    from cells
    group by all
)

select *
from rankings
inner join equal_coverage using (scored_key, score)
inner join calibration using (scored_key, score)
inner join listed using (scored_key, score)
