models:
  - name: jury_slice_estimates
    description: One row per condition and slice value, with the jury's intervals.

  - name: judge_slice_estimates
    description: One row per condition, judge and slice value, with the accuracy's interval.
