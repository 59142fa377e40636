{{ verdicts(ref('jurybox', 'jury_vote_counts'), ['condition', 'item_key'], ref('jurybox', 'voting_rules')) }}
