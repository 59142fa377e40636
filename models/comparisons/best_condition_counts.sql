-- The best of several conditions owes part of its lead to luck. So each fold is also scored under the
-- condition that the other folds pick, which shows what picking is really worth.
with contenders as (
    select decider_key, decider, condition, fold, {{ merit_counts() }}
    from {{ ref('jurybox', 'outcomes') }}
    inner join {{ ref('jurybox', 'deciders') }} using (decider_key)
    semi join {{ ref('jurybox', 'choosing_items') }} using (condition, item_key)
    inner join (select item_key, fold from {{ ref('jurybox', 'folds') }}) using (item_key)
    group by all
),

-- Fold 0 holds nothing out.
records as (
    select decider, decider_key, held_out_fold, {{ summed_merit_counts() }}
    from contenders
    cross join (select unnest(list(distinct fold) || [0]) as held_out_fold from {{ ref('jurybox', 'folds') }})
    where fold <> held_out_fold
    group by decider, decider_key, held_out_fold
),

picks as (
    select decider, decider_key, held_out_fold
    from records
    qualify row_number() over (
        partition by decider, held_out_fold order by {{ cautious_merit() }} desc, decider_key asc
    ) = 1
),

held_out as (
    select
        decider,
        {{ share_of('is_correct') }} as held_out_accuracy
    from {{ ref('jurybox', 'outcomes') }}
    inner join (select item_key, fold from {{ ref('jurybox', 'folds') }}) using (item_key)
    inner join (select decider, decider_key, held_out_fold as fold from picks) using (decider_key, fold)
    group by all
),

clusters as (
    select decider_key, cluster_key, {{ cluster_counts() }}
    from {{ ref('jurybox', 'outcomes') }}
    semi join (from picks where held_out_fold = 0) using (decider_key)
    group by all
)

select decider, condition, n_conditions, held_out_accuracy, sums
from (select decider_key, {{ cluster_sums() }} as sums from clusters group by all)
inner join {{ ref('jurybox', 'deciders') }} using (decider_key)
inner join (select decider, count(distinct condition) as n_conditions from contenders group by all) using (decider)
left join held_out using (decider)
