models:
  - name: left_out_ratings
    description: >-
      One row per rating of an item that has another, with the others' agreement and mean.

  - name: rater_counts
    description: One row per rater, with the sums of their agreement over clusters.

  - name: rater_estimates
    description: One row per rater, with their agreement and its interval.

  - name: rater_alpha_counts
    description: One row, with what the people's alpha needs. None without raters.

  - name: rater_alpha_estimates
    description: One row, with the people's alpha. None without raters.

  - name: parity_counts
    description: >-
      One row per decider, and per constant that takes its test, with the contests against each rater
      by kind of cluster.

  - name: parity_estimates
    description: One row per row of `parity_counts`, with the alternative annotator test.

  - name: rated_answers
    description: One row per decider and item with two or more ratings, with the decider's answer.

  - name: parity_constants
    description: One row per decider and constant answer that takes the same test.

  - name: recommended_answers
    description: One row per item with two or more ratings, with the recommended policy's held-out answer.
