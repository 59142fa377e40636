-- An outcome is right or wrong, so half credits are paid as every second pair, among pairs of like weight.
with outcomes as (
    select
        item_key,
        cluster_key,
        gold_position,
        constant_position,
        sum(coalesce(credit, 0)) over (order by label_weight, item_key) as credit_so_far,
        floor(credit_so_far) > floor(credit_so_far - coalesce(credit, 0)) as is_correct
    from {{ ref('jurybox', 'folds') }} as folds
    semi join {{ ref('jurybox', 'splits') }} as splits on folds.fold = splits.held_out_fold
    -- A label that is common in the other folds is for that very reason rare in this one, so holding a fold
    -- out would score the constant too low. Only time is reason enough to.
    inner join {{ ref('jurybox', 'constant_answers') }}
        on if((select has_time from {{ ref('jurybox', 'settings') }}), fold = held_out_fold, split = 'all')
    left join {{ ref('jurybox', 'constant_credits') }} using (item_key, constant_position)
)

select
    item_key,
    cluster_key,
    case
        when is_correct then gold_position
        when gold_position in (side_a, side_b) and constant_position in (side_a, side_b)
            then side_a + side_b - gold_position
        else constant_position
    end as verdict_position,
    gold_position
from outcomes
cross join {{ ref('jurybox', 'stg_sides') }}
