models:
  - name: candidate_verdicts
    description: >-
      One row per policy chosen by the first third and item with gold that it could accept.

  - name: track_records
    description: >-
      One row per policy, tenth of support and label, with how often it was right in the first
      third.

  - name: candidate_counts
    description: >-
      One row per policy and score, with the sums at each threshold for choosing and for checking.

  - name: certifying_sizes
    description: One row, with the numbers of items that choose and check, and the recommended policy.

  - name: routing_members
    description: One row per member of the policy that routes.

  - name: study_routes
    description: One row per item that checks the rule or has no gold, with its route.

  - name: accepted_counts
    description: One row per accepted label, with the sums over checking clusters.

  - name: certificate
    description: >-
      One row, with the rule that was tried and whether it passed. None with too little gold.

  - name: accepted_estimates
    description: One row per accepted label, with its accuracy on the checking items.

  - name: published_panels
    description: One row per panel that was chosen from all the data or that routes.
