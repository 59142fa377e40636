models:
  - name: scored_verdicts
    description: One row per condition, item with gold and score.

  - name: score_levels
    description: One row per condition, score and distinct value, with running totals from the top.

  - name: bucket_counts
    description: One row per condition, score and bucket, with the sums over clusters.

  - name: threshold_counts
    description: >-
      One row per condition, score and threshold, with the sums over clusters at or above it.

  - name: bucket_estimates
    description: One row per condition, score and bucket, with its accuracy.

  - name: threshold_estimates
    description: One row per condition, score and threshold, with the accuracy at or above it.
