models:
  - name: judge_pair_counts
    description: One row per condition and pair of compared judges who share an item.

  - name: coincidences
    description: One row per condition, with Krippendorff's coincidences by group of clusters.

  - name: independent_juries
    description: One row per condition, with the jury's accuracy under independent errors.

  - name: scorecard_counts
    description: One row per condition and judge, with its valid answers against gold.

  - name: gold_challenges
    description: One row per item with a vote against gold, with the best-backed other label.

  - name: scorecard_estimates
    description: One row per condition and judge, with its agreement with gold.

  - name: alpha_estimates
    description: One row per condition in which two judges answered one item, with their alpha.
