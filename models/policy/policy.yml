models:
  - name: candidate_members
    description: One row per split, policy, condition and member.

  - name: chosen_members
    description: One row per split, policy and member, under the condition that trained best.

  - name: cut_counts
    description: >
      One row per split, condition, judge, measure and level of it, from the least suspect level to the most,
      with its items in the training folds. None without labels to catch.

  - name: cut_judges
    description: One row per split, with the judge, the condition and the cut that trained best.

  - name: chosen_cuts
    description: One row per panel that cuts its answers, and answer that its cut can overturn.

  - name: policies
    description: One row per policy on the leaderboard.

  - name: constant_answers
    description: One row per split, with the most common gold in its training folds.

  - name: policy_outcomes
    description: One row per policy and held-out item that a member was asked.

  - name: policy_counts
    description: One row per policy, with the sums over held-out clusters.

  - name: policy_pair_counts
    description: One row per pair of policies, with its kinds of cluster.

  - name: panel_size_counts
    description: One row per condition and panel size, with the sums over held-out clusters.

  - name: judge_drop_counts
    description: One row per condition and compared judge, with its kinds of cluster.

  - name: policy_estimates
    description: One row per scored policy, with its held-out accuracy.

  - name: policy_pair_estimates
    description: One row per pair of policies, with their held-out difference.

  - name: panel_size_estimates
    description: One row per condition and panel size, with its held-out accuracy.

  - name: judge_drop_estimates
    description: One row per condition and judge, with the effect of dropping it.

  - name: learning_judges
    description: One row per condition and judge that a learned policy may ask, with its price.

  - name: learning_votes
    description: One row per sampled vote that a learned policy may be fitted to.

  - name: learned_policies
    description: One row per split and learned policy, with its members, weights and stops.

  - name: chosen_panels
    description: One row per split and policy.

  - name: chosen_weights
    description: >-
      One row per learned panel, judge, answer and label, and one per label for where it starts.

  - name: chosen_stops
    description: One row per cascade, step and verdict on which it may stop.

  - name: panel_verdicts
    description: >-
      One row per chosen panel and ballot that it decides, with the verdict and what it cost.

  - name: reversed_judges
    description: >-
      One row per condition, judge and scale or pair of labels that the judge plainly has the wrong way
      round.

  - name: judge_problems
    description: One row per kind of doubt about the judges, in the shape of `data_issues`.

  - name: constant_verdicts
    description: One row per held-out item, with the constant answer's verdict.
