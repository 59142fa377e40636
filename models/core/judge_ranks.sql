with by_fold as (
    select
        condition,
        decider as judge,
        fold,
        {{ merit_counts() }}
    from {{ ref('jurybox', 'outcomes') }}
    inner join (select item_key, fold from {{ ref('jurybox', 'folds') }}) using (item_key)
    inner join {{ ref('jurybox', 'deciders') }} using (decider_key)
    group by all
),

records as (
    select
        split,
        held_out_fold,
        condition,
        judge,
        {{ summed_merit_counts() }},
        sum(to_catch + others) as seen,
        seen * seen / greatest(sum(to_catch_squares + others_squares), 1 / 65536) as n_effective,
        max(seen) over (partition by split, condition) as seen_by_jury
    from by_fold
    inner join {{ ref('jurybox', 'splits') }} using (fold)
    group by split, held_out_fold, condition, judge
)

select
    split,
    held_out_fold,
    condition,
    judge,
    row_number() over (
        partition by split, condition
        order by {{ saw_enough('seen', 'seen_by_jury') }} desc, {{ cautious_merit() }} desc, judge asc
    ) as judge_rank,
    -- The odds of being right against those of any one wrong label, so that chance weighs nothing.
    greatest(ln(
        ({{ merit() }} * n_effective + 1) / ((1 - {{ merit() }}) * n_effective + 1)
        * if({{ catch_term('is_catching') }}, 1, (select greatest(count(*) - 1, 1) from {{ ref('jurybox', 'scale') }}))
    ), 0)::decimal(9, 6) as log_odds
from records
-- The join also drops the jury's own row. A judge whose every weight is 0 cannot carry a vote.
semi join (from {{ ref('jurybox', 'panel') }} where not is_silenced) using (condition, judge)
where {{ applies('agreement') }}
