models:
  - name: family_counts
    description: >-
      One row per condition and judge that has a system of its own, with the labelled items that it answered,
      in the orders that people saw. A second row has both orders, if that changes any answer.

  - name: family_estimates
    description: The rows of family_counts, each with the judge's favour for its own systems.
