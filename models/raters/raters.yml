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
    description: One row per decider, with its contests against each rater by kind of cluster.

  - name: parity_estimates
    description: One row per decider, with the alternative annotator test.
