models:
  - name: pair_counts
    description: One row per comparison, with its 2 by 2 table and its kinds of cluster.

  - name: contrast_terms
    description: One row per factor effect and condition that enters it.

  - name: contrast_counts
    description: One row per decider and factor effect, with its kinds of cluster.

  - name: power_basis
    description: >-
      One row, with the comparison that the power curve plans from. None without comparisons.

  - name: pair_estimates
    description: One row per pair of deciders, with its tests and intervals.

  - name: contrast_estimates
    description: One row per decider and factor effect, with its test and interval.

  - name: power_estimates
    description: One row, with the plan for the chosen comparison. None without comparisons.

  - name: contrast_deciders
    description: One row per factor effect, decider that has all its conditions, and condition.

  - name: slice_contrast_counts
    description: One row per decider, factor effect and slice value, with its kinds of cluster.

  - name: slice_contrast_estimates
    description: One row per decider, factor effect and slice value, with its test.

  - name: best_condition_counts
    description: One row per decider, with its best condition in sample and held out.

  - name: best_condition_estimates
    description: One row per decider, with that accuracy without its luck.
