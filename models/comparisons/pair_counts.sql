{{ pair_counts(ref('jurybox', 'pairs'), ref('jurybox', 'outcomes'), 'decider_key') }}
