{{ pair_counts(ref('pairs'), ref('outcomes'), 'decider_key') }}
