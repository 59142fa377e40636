models:
  - name: policy_standings
    description: One row per scored policy, with its price, what beats it and whether it is recommended.

  - name: criterion_problems
    description: The doubt, in the shape of `data_issues`, when criteria that are only a slice disagree.

  - name: recommended_members
    description: One row per member of the recommended policy. The constant answer has one row, with no judge.

  - name: recommended_outcomes
    description: One row per item that the recommendation was scored on, held out.

  - name: recommended_counts
    description: One row per slice value, with the recommendation's sums over clusters.

  - name: recommended_estimates
    description: One row per slice value, with the recommendation's held-out accuracy.

  - name: rival_counts
    description: One row per other policy or cheaper judge and kind of item, to catch or not, with its kinds of cluster.

  - name: rival_estimates
    description: The same rows, with their difference from the recommendation.

  - name: policy_rivals
    description: One row per other policy, cheaper judge and pilot, with its gap in merit and whether it could yet be chosen.

  - name: pilots
    description: One row per judge or jury that was asked too few of the labelled items to be recommended, up to 12.

  - name: better_pilots
    description: One row per pilot that leads the recommendation by enough to matter, on the items that it was asked.

  - name: certificate
    description: One row, with the recommended policy's rule and its outcome. None if it asks no judge.

  - name: accepted_counts
    description: One row per accepted label, with the sums over held-out clusters.

  - name: accepted_estimates
    description: One row per accepted label, with its held-out accuracy.
