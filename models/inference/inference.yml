models:
  - name: jury_slice_estimates
    description: One row per condition and slice value, with the jury's intervals.

  - name: judge_slice_estimates
    description: One row per condition, judge and slice value, with the accuracy's interval.

  - name: pair_estimates
    description: One row per pair of deciders, with its tests and intervals.

  - name: contrast_estimates
    description: One row per decider and factor effect, with its test and interval.

  - name: power_estimates
    description: One row, with the plan for the chosen comparison. None without comparisons.
