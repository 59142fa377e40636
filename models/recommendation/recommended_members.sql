with chosen as (
    select panel_key, policy, condition, judge, judge_weight, n_repeats, step, is_learned, needs_every_member
    from (select policy from {{ ref('jurybox', 'policy_standings') }} where is_recommended)
    left join (from {{ ref('jurybox', 'chosen_members') }} where split = 'all') using (policy)
),

scorers as (
    select policy, condition, judge, n_repeats
    from {{ ref('jurybox', 'score_members') }}
    semi join (from {{ ref('jurybox', 'score_standings') }} where is_recommended) using (policy)
    where split = 'all'
),

-- A study of `correct` has no verdicts to pool.
best_alone as (
    select 'best_judge' as policy, condition, decider as judge
    from (
        select decider_key, {{ merit_counts() }}
        from {{ ref('jurybox', 'outcomes') }}
        group by all
    )
    inner join {{ ref('jurybox', 'deciders') }} using (decider_key)
    where not (select has_labels from {{ ref('jurybox', 'settings') }})
    order by {{ cautious_merit() }} desc, decider_key asc
    limit 1
),

-- With too little gold to choose anything, reviewers still get the baseline jury's verdict.
baseline as (
    select 'full_jury' as policy, condition, judge
    from {{ ref('jurybox', 'panel') }}
    inner join {{ ref('jurybox', 'conditions') }} using (condition)
    where condition_position = 1
),

options as (
    select *, 1 as preference from chosen
    union all by name
    select *, 2 as preference from scorers
    union all by name
    select *, 3 as preference from best_alone
    union all by name
    select *, 4 as preference from baseline
)

select
    panel_key,
    policy,
    condition,
    judge,
    coalesce(judge_weight, 1) as judge_weight,
    coalesce(n_repeats, 1) as n_repeats,
    coalesce(step, 1) as step,
    count(judge) over () as n_members,
    coalesce(is_learned, false) as is_learned,
    coalesce(options.needs_every_member, rules.needs_every_member) as needs_every_member
from options
cross join (select needs_every_member from {{ ref('jurybox', 'voting_rules') }}) as rules
where preference = (select min(offered.preference) from options as offered)
