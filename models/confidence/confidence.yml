models:
  - name: scored_verdicts
    description: One row per scored decider, item with gold and score.

  - name: score_levels
    description: One row per scored decider, score and distinct value, with running totals from the top.

  - name: bucket_counts
    description: One row per condition, score and bucket, with the jury's sums over clusters.

  - name: policy_bucket_counts
    description: One row per score and bucket, with the recommended policy's sums over clusters.

  - name: threshold_counts
    description: >-
      One row per scored decider, score and threshold, with the sums over clusters at or above it.

  - name: bucket_estimates
    description: One row per condition, score and bucket, with the jury's accuracy.

  - name: policy_bucket_estimates
    description: One row per score and bucket, with the recommended policy's accuracy.

  - name: threshold_estimates
    description: One row per scored decider, score and threshold, with the accuracy at or above it.

  - name: scored_deciders
    description: >-
      One row per condition's jury, and one for the recommended policy if that is another.

  - name: ranking_counts
    description: One row per scored decider and score, with AUROC, AURC and calibration error.

  - name: ranking_estimates
    description: One row per scored decider and score, with the reach of their intervals.

  - name: round_threshold_counts
    description: >-
      One row per condition, decider, score and round threshold, with the sums at or above it.

  - name: round_threshold_estimates
    description: The same rows, with their accuracy.
