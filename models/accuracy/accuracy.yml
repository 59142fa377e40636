models:
  - name: jury_slice_counts
    description: One row per condition and slice value, with the jury's totals by kind of cluster.

  - name: judge_slice_counts
    description: One row per condition, judge and slice value, with the sums over clusters.

  - name: signal_items
    description: One row per item with both gold and a signal.

  - name: jury_slice_estimates
    description: One row per condition and slice value, with the jury's intervals.

  - name: judge_slice_estimates
    description: One row per condition, judge and slice value, with the accuracy's interval.
