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

items as (
    select condition, ballot_key, fold, gold_position
    from {{ ref('jurybox', 'choosing_items') }}
    inner join {{ ref('jurybox', 'ballots') }} using (condition, item_key)
    inner join {{ ref('jurybox', 'folds') }} using (item_key)
),

panel_votes as (
    select *
    from (
        select distinct candidate_key, condition, judge, judge_weight, n_members::integer as n_members
        from {{ ref('jurybox', 'candidate_members') }}
        inner join candidates using (split, policy, condition)
    )
    inner join (from {{ ref('jurybox', 'ballot_votes') }} semi join items using (condition, ballot_key))
        using (condition, judge)
),

by_fold as (
    select
        candidate_key,
        fold,
        count(*) as n_items,
        count(*) filter (verdict_position = gold_position) as n_correct
    from ({{ policy_verdicts(
        'panel_votes', ['candidate_key', 'condition', 'ballot_key'], ref('jurybox', 'voting_rules')
    ) }})
    inner join items using (condition, ballot_key)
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

-- In filing, neighbours alone tend to be worse at knowing when they are right, which a certificate
-- needs. They are chosen for it only if they lead by a standard error.
handicaps as (
    select distinct 'first third' as split, condition, 1 as handicap
    from {{ ref('jurybox', 'stg_levels') }}
    inner join {{ ref('jurybox', 'stg_conditions') }} using (levels_text)
    cross join {{ ref('jurybox', 'settings') }}
    where kind = 'filing' and factor = 'method' and level = 'neighbours'
),

chosen_conditions as (
    select split, policy, condition
    from records
    inner join {{ ref('jurybox', 'conditions') }} using (condition)
    left join handicaps using (split, condition)
    qualify row_number() over (
        partition by split, policy
        order by
            {{ cautious_accuracy('n_correct', 'n_items', '(1 + coalesce(handicap, 0))') }} desc,
            condition_position asc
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
