-- Splits often pick the same members and weights. Each distinct panel votes once.
with candidates as (
    select
        split,
        policy,
        condition,
        dense_rank() over (order by condition, list_sort(list((judge, judge_weight))))::integer as candidate_key
    from {{ ref('jurybox', 'candidate_members') }}
    group by split, policy, condition
),

panel_votes as (
    select *
    from (
        select distinct candidate_key, condition, judge, judge_weight, n_members::integer as n_members
        from {{ ref('jurybox', 'candidate_members') }}
        inner join candidates using (split, policy, condition)
    )
    inner join (
        from {{ ref('jurybox', 'sampled_votes') }}
        semi join {{ ref('jurybox', 'choosing_items') }} using (condition, item_key)
    ) using (condition, judge)
),

by_fold as (
    select
        candidate_key,
        fold,
        count(*) as n_items,
        count(*) filter (verdict_position = gold_position) as n_correct
    from ({{ policy_verdicts('panel_votes', ['candidate_key', 'item_key'], ref('jurybox', 'voting_rules')) }})
    inner join {{ ref('jurybox', 'folds') }} using (item_key)
    group by all
),

records as (
    select
        split,
        policy,
        condition,
        sum(n_items) as n_items,
        sum(n_correct) as n_correct
    from candidates
    inner join {{ ref('jurybox', 'splits') }} using (split)
    inner join by_fold using (candidate_key, fold)
    group by all
),

chosen_conditions as (
    select split, policy, condition
    from records
    inner join {{ ref('jurybox', 'conditions') }} using (condition)
    qualify row_number() over (
        partition by split, policy
        order by {{ cautious_accuracy('n_correct', 'n_items') }} desc, condition_position asc
    ) = 1
),

members as (
    select
        *,
        1 as step,
        false as is_learned,
        (select needs_every_member from {{ ref('jurybox', 'voting_rules') }}) as needs_every_member
    from {{ ref('jurybox', 'candidate_members') }}
    semi join chosen_conditions using (split, policy, condition)
    union all
    select split, policy, condition, member.judge, 1, len(members), member.step, true, needs_every_member
    from (select *, unnest(members) as member from {{ ref('jurybox', 'learned_policies') }})
)

select
    *,
    dense_rank() over (order by split, policy)::integer as panel_key
from members
