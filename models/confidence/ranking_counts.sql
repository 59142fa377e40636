with rankings as (
    select
        scored_key,
        score,
        sum(n_items)::bigint as n_items,
        sum(n_decided)::bigint as n_decided,
        -- Each wrong verdict is outranked by the right ones above it, and by half of those level with it.
        -- An item with no verdict is left out: it scores 0 and is wrong by definition, which is no skill.
        sum(wrong_weight * (2 * correct_from_top - correct_weight) order by score_value)
        / nullif(2 * sum(correct_weight) * sum(wrong_weight), 0) as auroc,
        {{ exact_sum('level_weight / all_weight * (1 - correct_from_top / weight_from_top)') }}::double as aurc
    from {{ ref('jurybox', 'score_levels') }}
    group by scored_key, score
),

-- Where the cut falls among equal scores, they are taken in proportion.
cuts as (
    select
        scored_key,
        score,
        percent,
        all_weight * percent / 100 as taken,
        (correct_from_top - (weight_from_top - taken) * correct_weight / level_weight) / taken as accuracy
    from {{ ref('jurybox', 'score_levels') }}
    cross join unnest([25, 50, 75]) as percents (percent)
    where weight_from_top - level_weight < taken and taken <= weight_from_top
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

buckets as (
    select
        scored_key,
        score,
        {{ score_bucket('score_value') }} as bucket,
        sum(level_weight) as bucket_weight,
        sum(correct_weight - level_weight * score_value order by score_value) as gap
    from {{ ref('jurybox', 'score_levels') }}
    group by all
),

calibration as (
    select
        scored_key,
        score,
        sum(abs(gap) order by bucket) / sum(bucket_weight) as ece
    from buckets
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
        label_weight,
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
        list_sort(list(struct_pack(
            cluster, threshold, bucket, label_weight, n_items, n_correct, n_undecided, score_total
        ))) as cells
    from cells
    group by all
)

select *
from rankings
inner join equal_coverage using (scored_key, score)
inner join calibration using (scored_key, score)
inner join listed using (scored_key, score)
