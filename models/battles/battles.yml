models:
  - name: battle_items
    description: >-
      One row per battle between two different systems, with the first one's result by the judges' average
      and, if they voted, by people's.

  - name: battle_features
    description: One row per result of a judge that the predictor may use.

  - name: rating_estimates
    description: One row per system, with its ratings and its differences from the systems of higher key.
