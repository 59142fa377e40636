models:
  - name: ordered_pairs
    description: One row per condition, judge and pair, with its answer in each order.

  - name: position_counts
    description: One row per condition, judge and rate, with the sums over clusters.

  - name: position_estimates
    description: One row per condition, judge and rate, with its interval.
