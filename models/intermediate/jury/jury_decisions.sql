{{ verdicts(ref('jury_vote_counts'), ['condition', 'item_id'], ref('voting_rules')) }}
