with first_calls as (
    from {{ ref('jurybox', 'ballot_votes') }} where call_position = 1
),

counts as (
    {{ vote_counts('first_calls', ['condition', 'ballot_key']) }}
)

select
    item_key,
    decisions.* exclude (ballot_key)
from ({{ verdicts('counts', ['condition', 'ballot_key'], ref('jurybox', 'voting_rules')) }}) as decisions
inner join {{ ref('jurybox', 'ballots') }} using (condition, ballot_key)
