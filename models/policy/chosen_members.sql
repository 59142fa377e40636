-- Splits often pick the same members and weights. Each distinct panel votes once.
with candidates as (
    select
        split,
        policy,
        condition,
        n_repeats,
        dense_rank() over (order by condition, n_repeats, list_sort(list((judge, judge_weight))))::integer
            as candidate_key
    from {{ ref('jurybox', 'candidate_members') }}
    group by split, policy, condition, n_repeats
),

items as (
    select condition, ballot_key, fold, gold_position, label_weight
    from {{ ref('jurybox', 'choosing_items') }}
    inner join {{ ref('jurybox', 'ballots') }} using (condition, item_key)
    inner join {{ ref('jurybox', 'folds') }} using (item_key)
),

panel_votes as (
    select *
    from (
        select distinct candidate_key, condition, judge, judge_weight, n_repeats, n_members::integer as n_members
        from {{ ref('jurybox', 'candidate_members') }}
        inner join candidates using (split, policy, condition, n_repeats)
    )
    inner join (from {{ ref('jurybox', 'ballot_votes') }} semi join items using (condition, ballot_key))
        using (condition, judge)
    where call_position <= n_repeats
),

outcomes as (
    select
        candidate_key,
        fold,
        label_weight,
        {{ is_to_catch('gold_position') }} as is_to_catch,
        {{ is_served('verdict_position', 'gold_position') }} as is_served
    from ({{ policy_verdicts(
        'panel_votes', ['candidate_key', 'condition', 'ballot_key'], ref('jurybox', 'voting_rules')
    ) }})
    inner join items using (condition, ballot_key)
),

by_fold as (
    select candidate_key, fold, {{ merit_counts() }}
    from outcomes
    group by all
),

records as (
    select
        split,
        policy,
        condition,
        n_repeats,
        {{ summed_merit_counts() }}
    from candidates
    inner join {{ ref('jurybox', 'splits') }} using (split)
    inner join by_fold using (candidate_key, fold)
    group by all
),

-- A study may name levels that are chosen only if they lead by a standard error.
handicaps as (
    select distinct condition, 1 as handicap
    from {{ ref('jurybox', 'stg_levels') }}
    inner join {{ ref('jurybox', 'stg_conditions') }} using (levels_text)
    inner join (select unnest(handicapped_levels) as entry from {{ ref('jurybox', 'settings') }})
        on factor = entry.name and level = entry.value
),

chosen_conditions as (
    select split, policy, condition, n_repeats
    from {{ with_fewest_repeats('records', merit()) }}
    inner join {{ ref('jurybox', 'conditions') }} using (condition)
    left join handicaps using (condition)
    qualify row_number() over (
        partition by split, policy
        order by {{ cautious_merit('(1 + coalesce(handicap, 0))') }} desc, condition_position asc
    ) = 1
),

members as (
    select
        *,
        1 as step,
        false as is_learned,
        (select needs_every_member from {{ ref('jurybox', 'voting_rules') }}) as needs_every_member,
        null::double as trust
    from {{ ref('jurybox', 'candidate_members') }}
    semi join chosen_conditions using (split, policy, condition, n_repeats)
    union all
    select split, 'best_cut', condition, judge, 1, 1, 1, 1, false, needs_every_member, null
    from {{ ref('jurybox', 'cut_judges') }}
    cross join {{ ref('jurybox', 'voting_rules') }}
    union all
    select
        split, policy, condition, member.judge, 1, 1, len(members), member.step, true, needs_every_member, member.trust
    from (select *, unnest(members) as member from {{ ref('jurybox', 'learned_policies') }})
)

select
    *,
    dense_rank() over (order by split, policy)::integer as panel_key
from members
