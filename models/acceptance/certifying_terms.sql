-- The best of several equal judges or prompts owes its place to luck, so the level is divided among those
-- that are not shown to be worse. The standard error is that of the gap: by the best's alone, the luckier it
-- was, the fewer rivals it would have. A learned policy chooses only among the prompts.
with deciders as (
    select decider, {{ merit() }} as merit, {{ merit_error() }} ** 2 as noise
    from (
        select decider, count(*) as n_items, {{ merit_counts() }}
        from {{ ref('jurybox', 'outcomes') }}
        inner join {{ ref('jurybox', 'deciders') }} using (decider_key)
        where decider = 'jury' or is_compared
        group by decider_key, decider
    )
    qualify {{ saw_enough('n_items', 'max(n_items) over ()') }}
),

close_choices as (
    select is_learned, count(*) as n_choices
    from (
        from deciders
        cross join unnest([false, true]) as kinds (is_learned)
        where decider = 'jury' or not is_learned
        window kind as (partition by is_learned)
        qualify max(merit) over kind - merit <= 2 * sqrt(noise + arg_max(noise, (merit, noise)) over kind)
    )
    group by all
),

golds as (
    select sum(label_weight) / sum(sum(label_weight)) over (partition by is_old) as share
    from {{ ref('jurybox', 'folds') }}
    inner join (select item_key, replaced_position from {{ ref('jurybox', 'stg_items') }}) using (item_key)
    cross join unnest([false, true]) as versions (is_old)
    group by is_old, if(is_old, coalesce(replaced_position, gold_position), gold_position)
),

study as (
    select
        count(*) filter (is_checking) as n_checking,
        coalesce({{ weight_of('is_checking') }}, 0) as checking_weight,
        max(fold) as last_fold,
        (select count(*) from {{ ref('jurybox', 'scale') }}) as n_labels,
        (select count(distinct constant_position) = 1 from {{ ref('jurybox', 'constant_credits') }})
        and {{ applies('judges') }} as has_one_gold,
        (select avg(first_share) from {{ ref('jurybox', 'showings') }}) as usual_share,
        (select bool_or(is_unseen) is true from {{ ref('jurybox', 'label_strata') }}) as has_unseen_stratum
    from (
        select *, is_certifying and fold in (select held_out_fold from {{ ref('jurybox', 'splits') }}) as is_checking
        from {{ ref('jurybox', 'folds') }}
    )
)

select
    policy,
    is_learned,
    coalesce(n_choices, 1) as n_choices,
    study.* exclude (usual_share),
    if(needs_both_orders, null, usual_share) as first_share,
    -- A target that the constant answer already meets proves nothing, so the rule must beat that answer too.
    greatest(target_accuracy, if(n_to_catch > 0, (select max(share) from golds), 0)) as target_accuracy,
    catch_positions,
    catching.miss_cost,
    catching.max_miss_rate,
    confidence_level,
    has_time,
    (select is_split or prompts_are_split from {{ ref('jurybox', 'judge_overlap') }}) as is_split
from {{ ref('jurybox', 'policies') }}
semi join {{ ref('jurybox', 'chosen_panels') }} using (policy)
left join close_choices using (is_learned)
cross join study
cross join {{ ref('jurybox', 'catch_terms') }} as catching
cross join {{ ref('jurybox', 'voting_rules') }}
cross join {{ ref('jurybox', 'settings') }}
order by policy_key
