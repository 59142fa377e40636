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

  - name: scorecard_estimates
    description: One row per condition and judge, with its agreement with gold.

  - name: alpha_estimates
    description: One row per condition in which two judges answered one item, with their alpha.

  - name: policy_estimates
    description: One row per scored policy, with its held-out accuracy.

  - name: policy_pair_estimates
    description: One row per pair of policies, with their held-out difference.

  - name: panel_size_estimates
    description: One row per condition and panel size, with its held-out accuracy.

  - name: judge_drop_estimates
    description: One row per condition and judge, with the effect of dropping it.

  - name: bucket_estimates
    description: One row per condition, score and bucket, with its accuracy.

  - name: threshold_estimates
    description: One row per condition, score and threshold, with the accuracy at or above it.

  - name: certificate
    description: >-
      One row, with the rule that was tried and whether it passed. None with too little gold.

  - name: accepted_estimates
    description: One row per accepted label, with its accuracy on the checking items.
