with counts as (
    {{ vote_counts(ref('jurybox', 'ballot_votes'), ['condition', 'ballot_key']) }}
)

select
    item_key,
    decisions.* exclude (ballot_key)
from ({{ verdicts('counts', ['condition', 'ballot_key'], ref('jurybox', 'voting_rules')) }}) as decisions
inner join {{ ref('jurybox', 'ballots') }} using (condition, ballot_key)
