seeds:
  - name: judgments
    description: >
      One row per answer. As shipped it is simulated, written by `make seeds`: 7 judges grade
      900 sentence pairs under 4 conditions.
  - name: items
    description: One row per item. As shipped it is simulated, written by `make seeds`.
  - name: gold_corrections
    description: One row per item whose gold a review has overridden. Empty as shipped.
