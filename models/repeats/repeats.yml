models:
  - name: repeated_items
    description: One row per condition, judge and item that the judge was asked more than once, with its calls.

  - name: stability_counts
    description: One row per condition, judge and rate, with the sums over clusters.

  - name: stability_estimates
    description: One row per condition, judge and rate, with its interval.

  - name: curve_counts
    description: One row per condition, judge and item of its curve, with the answers. A failed label is 0.

  - name: curve_estimates
    description: One row per condition, judge and number of calls.
