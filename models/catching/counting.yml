models:
  - name: catch_counts
    description: One row per decider and per held-out policy, with its 2 by 2 table and kinds of cluster.

  - name: catch_estimates
    description: One row per decider and per held-out policy, with the intervals of what it catches and flags.

  - name: catch_pair_counts
    description: One row per decider and pair of conditions that share both items to catch and others.

  - name: catch_pair_estimates
    description: One row per decider and pair of conditions, with the differences in catches, false alarms and cost.

  - name: catch_problems
    description: One row if a miss has a price but there is nothing to catch.

  - name: gold_bases
    description: One row per basis of the mart gold_sensitivity and item, with its weight and the golds that it must match.

  - name: gold_basis_counts
    description: One row per held-out policy and basis, with the sums over its clusters.

  - name: gold_basis_estimates
    description: One row per held-out policy and basis, with its accuracy and what it catches.
