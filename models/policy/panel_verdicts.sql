with gold_ballots as (
    select distinct condition, ballot_key, fold
    from {{ ref('jurybox', 'ballots') }}
    inner join {{ ref('jurybox', 'folds') }} using (item_key)
),

-- A fold's panel decides the fold that it did not see.
wanted as (
    select distinct panel_key, condition, ballot_key
    from {{ ref('jurybox', 'chosen_panels') }}
    inner join gold_ballots using (condition)
    where coalesce(fold = held_out_fold, true)
),

votes as (
    select *
    from wanted
    inner join {{ ref('jurybox', 'ballot_votes') }} using (condition, ballot_key)
),

verdicts as (
    {{ chosen_verdicts('votes') }}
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
    where members.step <= verdicts.step and call_position <= n_repeats
    group by panel_key, ballot_key
)

select * exclude (n_members, is_learned)
from verdicts
inner join costs using (panel_key, ballot_key)
