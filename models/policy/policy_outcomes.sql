with held_out_votes as (
    select
        policy_key,
        n_members,
        judge_weight,
        item_key,
        label_position,
        weight,
        confidence,
        n_calls,
        coalesce(cost, mean_cost::decimal(18, 9)) as cost
    from {{ ref('jurybox', 'stg_judgments') }}
    inner join {{ ref('jurybox', 'folds') }} using (item_key)
    inner join (
        from {{ ref('jurybox', 'chosen_members') }}
        inner join (select distinct split, held_out_fold as fold from {{ ref('jurybox', 'splits') }}) using (split)
        inner join {{ ref('jurybox', 'policies') }} using (policy)
        inner join {{ ref('jurybox', 'panel') }} using (condition, judge)
    ) using (condition, judge, fold)
),

costs as (
    select
        policy_key,
        item_key,
        sum(n_calls)::bigint as n_calls,
        if(count(cost) = count(*), sum(cost), null) as cost
    from held_out_votes
    group by policy_key, item_key
),

held_out_verdicts as (
    {{ policy_verdicts('held_out_votes', ['policy_key', 'item_key'], ref('jurybox', 'voting_rules')) }}
)

select
    policy_key,
    item_key,
    cluster_key,
    coalesce(verdict_position = gold_position, false) as is_correct,
    n_calls,
    cost
from held_out_verdicts
inner join costs using (policy_key, item_key)
inner join {{ ref('jurybox', 'folds') }} using (item_key)
union all
select policy_key, item_key, cluster_key, gold_position = constant_position, 0, 0
from {{ ref('jurybox', 'folds') }}
inner join {{ ref('jurybox', 'constant_answers') }} on fold = held_out_fold
inner join {{ ref('jurybox', 'policies') }} on policy = 'constant'
