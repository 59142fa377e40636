with by_fold as (
    select
        condition,
        decider as judge,
        fold,
        count(*) as n_items,
        count(*) filter (is_correct) as n_correct
    from {{ ref('jurybox', 'outcomes') }}
    inner join {{ ref('jurybox', 'folds') }} using (item_key)
    inner join {{ ref('jurybox', 'deciders') }} using (decider_key)
    group by all
),

records as (
    select
        split,
        held_out_fold,
        condition,
        judge,
        sum(n_items) as n_items,
        sum(n_correct) as n_correct,
        max(sum(n_items)) over (partition by split, condition) as n_jury_items
    from by_fold
    inner join {{ ref('jurybox', 'splits') }} using (fold)
    group by split, held_out_fold, condition, judge
)

select
    split,
    held_out_fold,
    condition,
    judge,
    -- A judge that saw under half of the items could not stand in for the jury.
    row_number() over (
        partition by split, condition
        order by 2 * n_items >= n_jury_items desc, {{ cautious_accuracy('n_correct', 'n_items') }} desc, judge asc
    ) as judge_rank,
    -- The odds of being right against those of any one wrong label, so that chance weighs nothing.
    greatest(ln(
        (n_correct + 1) / (n_items - n_correct + 1)
        * (select greatest(count(*) - 1, 1) from {{ ref('jurybox', 'scale') }})
    ), 0)::decimal(9, 6) as log_odds
from records
-- The join also drops the jury's own row. A judge whose every weight is 0 cannot carry a vote.
semi join (from {{ ref('jurybox', 'panel') }} where not is_silenced) using (condition, judge)
where {{ applies('agreement') }}
