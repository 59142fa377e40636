with held_out as (
    select distinct split, held_out_fold as fold from {{ ref('jurybox', 'splits') }} where held_out_fold is not null
),

items as (
    select distinct item_key, cluster_key, fold, w, g from {{ ref('jurybox', 'sampled_scores') }}
),

means as (
    select split, policy, item_key, sum(x) / count(*) as x
    from {{ ref('jurybox', 'score_fits') }}
    inner join held_out using (split)
    inner join {{ ref('jurybox', 'score_candidates') }} using (split, policy, condition, n_repeats)
    inner join {{ ref('jurybox', 'sampled_scores') }} using (decider_key, n_repeats, fold)
    group by all
),

asked as (
    select split, policy, item_key
    from {{ ref('jurybox', 'score_members') }}
    inner join held_out using (split)
    inner join {{ ref('jurybox', 'stg_judgments') }} using (condition, judge)
    semi join items using (item_key, fold)
)

-- Where a policy was asked and has no valid score it gives the mean, so that failing is never a way to look better.
select
    policy,
    item_key,
    cluster_key,
    w,
    round(mean_g + slope * coalesce(x - mean_x, 0))::bigint as x,
    g
from {{ ref('jurybox', 'score_fits') }}
inner join held_out using (split)
inner join items using (fold)
left join means using (split, policy, item_key)
semi join asked using (split, policy, item_key)
