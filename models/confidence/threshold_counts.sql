-- Every distinct score is a threshold, up to 200. Past that, each half percent of coverage has one.
with thresholds as (
    select
        condition,
        score,
        score_value,
        min(score_value) over (
            partition by
                condition, score, if(n_levels <= 200, n_items_from_top, ceil(200 * n_items_from_top / n_all_items))
        ) as threshold
    from {{ ref('jurybox', 'score_levels') }}
),

items as (
    select *
    from {{ ref('jurybox', 'scored_verdicts') }}
    inner join thresholds using (condition, score, score_value)
)

select * from ({{ threshold_sums('items', ['condition', 'score']) }})
