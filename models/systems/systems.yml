models:
  - name: measures
    description: >-
      One row per score to estimate, a mean or a pass rate, with the labels that pass, those
      that are a tie, and the scale's ends.

  - name: system_names
    description: One row per system.

  - name: system_items
    description: >-
      One row per measure and item, with its gold and its label's weight if it has them, and the judges' average.

  - name: system_features
    description: One row per valid answer that the predictor may use.

  - name: system_predictions
    description: >-
      The rows of system_items, each with a prediction fitted on other clusters, and its priority.

  - name: system_cells
    description: One row per measure, system and slice value, with its items.

  - name: system_estimates
    description: One row per measure, system and slice value, with its corrected score.

  - name: system_pair_estimates
    description: One row per measure and pair of systems that have corrected scores.

  - name: system_judge_counts
    description: >-
      One row per measure, decider and system, with the raw score and its bias on the labelled
      items.

  - name: system_biases
    description: >-
      One row per measure and decider, with its bias on each system that has ten labelled clusters.

  - name: system_bias_estimates
    description: >-
      One row per measure and decider, with the test that its bias is the same on all systems.

  - name: system_problems
    description: One row per doubt about the systems' scores, as in stg_problems.
