{{ verdicts(ref('jury_vote_counts'), ['condition', 'item_key'], ref('voting_rules')) }}
