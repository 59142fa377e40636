with gold_ballots as (
    select distinct condition, ballot_key, fold
    from {{ ref('jurybox', 'ballots') }}
    inner join {{ ref('jurybox', 'folds') }} using (item_key)
),

-- A fold's panel decides the fold that it did not see. No table wants the calibrated vote's fit to its own items.
wanted as (
    select distinct panel_key, condition, ballot_key
    from {{ ref('jurybox', 'chosen_panels') }}
    inner join gold_ballots using (condition)
    where
        coalesce(fold = held_out_fold, true)
        and (split, policy) <> ('all', 'calibrated_vote')
        and (split = 'first third' or policy in (select policy from {{ ref('jurybox', 'policies') }}))
),

votes as (
    select *
    from wanted
    inner join {{ ref('jurybox', 'ballot_votes') }} using (condition, ballot_key)
),

verdicts as (
    {{ screened_verdicts('votes', 'ballot_key', {
        'rules': ref('jurybox', 'voting_rules'),
        'members': ref('jurybox', 'chosen_members'),
        'weights': ref('jurybox', 'chosen_weights'),
        'stops': ref('jurybox', 'chosen_stops'),
    }) }}
),

costs as (
    select
        panel_key,
        ballot_key,
        sum(n_calls)::bigint as n_calls,
        if(count(cost) = count(*), sum(cost), null) as cost
    from votes
    inner join {{ ref('jurybox', 'chosen_members') }} as members using (panel_key, judge)
    inner join verdicts using (panel_key, ballot_key)
    where members.step <= verdicts.step
    group by panel_key, ballot_key
)

select * exclude (n_members, is_learned)
from verdicts
inner join costs using (panel_key, ballot_key)
