models:
  - name: decider_scores
    description: >-
      One row per decider and item with a numeric gold that it was asked. A failed score is null.

  - name: score_counts
    description: >-
      One row per decider and slice value, with its scores against gold by group of clusters.

  - name: old_gold_correlations
    description: One row per decider if a correction replaced a score, with its bound on the gold as it was.

  - name: score_estimates
    description: One row per decider and slice value, with its correlations and errors.

  - name: sampled_scores
    description: >-
      One row per valid score on the sampled items of a study with `range`, in whole millionths.

  - name: score_pair_counts
    description: One row per comparison, with the sums for its two correlations.

  - name: score_pair_estimates
    description: One row per comparison, with the difference of its correlations.

  - name: score_candidates
    description: >-
      One row per split, policy, condition and member. The full jury is its own one member.

  - name: score_fits
    description: One row per split and policy, with its condition and its calibrating line.

  - name: score_predictions
    description: One row per policy and held-out item, with its calibrated score.

  - name: score_policy_counts
    description: One row per ordered pair of policies, with the sums for their correlations.

  - name: score_policy_estimates
    description: One row per ordered pair of policies, with the difference of their correlations.

  - name: score_pilot_counts
    description: One row per pilot, with its sums and the recommendation's on the items that they share.

  - name: score_pilot_estimates
    description: One row per pilot, with its lead in correlation over the recommendation.

  - name: score_members
    description: One row per split, way of scoring and member.

  - name: score_standings
    description: One row per way of scoring, with its price and whether it is recommended.


  - name: recommended_scores
    description: One row per held-out item, with the recommended policy's calibrated score.
