models:
  - name: policy_leaderboard
    description: One row per way of deciding, each chosen on some clusters and scored on the others.
    data_tests:
      - grain:
          arguments: {columns: [policy]}
    columns:
      - name: policy
        description: >-
          `constant`, `best_judge`, `best_panel` (the best three), `full_jury`, `weighted_vote` (by
          log odds), `calibrated_vote`, `cascade`, `repeated_judge` (a vote of one judge's calls, with `repeat`) or,
          with labels to catch and a score or confidence, `best_cut`.
      - name: condition
        description: >-
          The condition that the policy picks when given all the data. Null for `constant`.
      - name: n_members
        description: The number of judges that it then uses.
      - name: constant_label
        description: The most common gold; for pairs, as they were shown. Null except for `constant`.
      - name: n_items
        description: The number of held-out items that a member was asked.
      - name: n_correct
        description: The number of them decided rightly.
      - name: accuracy
        description: >-
          `n_correct` over `n_items`. Null if there is too little data to hold any out.
      - name: accuracy_low
        description: '{{ doc("low") }}'
      - name: accuracy_high
        description: '{{ doc("high") }}'
      - name: gap_to_best_judge
        description: >-
          This policy's held-out accuracy minus the best judge's. Null if they were scored on other items.
      - name: gap_to_best_judge_low
        description: '{{ doc("low") }}'
      - name: gap_to_best_judge_high
        description: '{{ doc("high") }}'
      - name: p_value
        description: The p of that gap, unadjusted. Null for `best_judge` itself.
      - name: calls_per_item
        description: The mean number of calls that it takes, as chosen from all the data.
      - name: cost_per_item
        description: The mean cost. Null without `cost` or `prices` for every member.
      - name: beaten_by
        description: The dearer policies that beat this one significantly. Null if none does.
      - name: is_recommended
        description: >-
          True for the policy in `recommendation`.
      - name: note
        description: '{{ doc("note") }}'
      - name: gap_to_recommended
        description: >-
          This policy's held-out accuracy minus the recommended one's. Null for that one, and if they were
          scored on other items.
      - name: gap_to_recommended_low
        description: '{{ doc("low") }}'
      - name: gap_to_recommended_high
        description: '{{ doc("high") }}'
      - name: is_contender
        description: >-
          True if more labels could make this the choice: it is cheaper and not shown to be worse,
          or it could be better by `min_effect` (or `tolerance`, if larger).
      - name: is_settled
        description: >-
          On the recommended row, whether no other policy or single judge is a contender. Null on the others.
      - name: n_more_items
        description: >-
          On the recommended row, roughly how many more labelled items would settle it if the gaps
          hold. Null if it is settled, or no number would.
      - name: members
        description: The judges that it uses, in the order of asking. Null for `constant`.
      - name: forecast_share
        description: The share of items that it is expected to be able to accept unseen. Only `accept_policy` certifies one.
      - name: merit
        description: Its held-out accuracy with each item to catch counted `miss_cost` times. With none, its accuracy.
      - name: catch_rate
        description: The share of the held-out items to catch that it caught. Null if there are none.
      - name: catch_rate_low
        description: '{{ doc("low") }}'
      - name: catch_rate_high
        description: '{{ doc("high") }}'
      - name: false_alarm_rate
        description: The share of the other items that it flagged or gave no verdict. Null without labels to catch.
      - name: false_alarm_rate_low
        description: '{{ doc("low") }}'
      - name: false_alarm_rate_high
        description: '{{ doc("high") }}'
      - name: cost_per_100
        description: The cost of its errors on 100 items, in false alarms. Null without labels to catch.

  - name: policy_members
    description: One row per policy and member, as chosen from all the data.
    data_tests:
      - grain:
          arguments: {columns: [policy, judge]}
    columns:
      - name: policy
        description: A policy of `policy_leaderboard`. `constant` has no members.
      - name: condition
        description: '{{ doc("condition") }}'
      - name: judge
        description: '{{ doc("judge") }}'
      - name: weight
        description: >-
          What the member's vote is multiplied by. It is 1 in a learned policy, whose weights are in
          `policy_weights`.
      - name: is_recommended
        description: Whether the policy is the recommended one.
      - name: step
        description: When the member is asked, from 1. Only a cascade has later steps.
      - name: trust
        description: >-
          In a learned policy, the mean change in the log odds between two labels when the judge's
          answer moves from one to the other. Null in other policies.
      - name: is_bet_against
        description: >-
          Whether the policy relies on this judge being wrong. Such judges are dropped, so it is true
          only in results from before format 4.
      - name: cut_rule
        description: '{{ doc("cut_rule") }}'
      - name: cut_at
        description: '{{ doc("cut_at") }}'
      - name: n_repeats
        description: How many calls of the judge are taken. Only `repeated_judge` takes more than one.

  - name: panel_sizes
    description: >-
      One row per condition and panel size, with the held-out accuracy of the best 1, 3, 5 and so
      on.
    data_tests:
      - grain:
          arguments: {columns: [condition, n_members]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: n_members
        description: The number of judges, taken from the top of the training folds' ranking.
      - name: n_items
        description: >-
          The number of held-out items that a member was asked. A sample, past 500,000 judgments.
      - name: n_correct
        description: The number of them decided rightly.
      - name: accuracy
        description: >-
          `n_correct` over `n_items`.
      - name: accuracy_low
        description: '{{ doc("low") }}'
      - name: accuracy_high
        description: '{{ doc("high") }}'

  - name: judge_drops
    description: >-
      One row per condition and judge (the 30 with most answers), with the jury's accuracy without
      it.
    data_tests:
      - grain:
          arguments: {columns: [condition, judge]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: judge
        description: '{{ doc("judge") }}'
      - name: n_items
        description: >-
          The number of items with gold that the judge was asked. A sample, past 500,000 judgments.
      - name: n_correct_with
        description: The number that the full jury gets right.
      - name: n_correct_without
        description: The number that it gets right without this judge.
      - name: accuracy_with
        description: >-
          `n_correct_with` over `n_items`.
      - name: accuracy_without
        description: >-
          `n_correct_without` over `n_items`.
      - name: difference
        description: >-
          Without minus with. Dropping to an even number of judges adds ties, which count as wrong.
      - name: difference_low
        description: '{{ doc("low") }}'
      - name: difference_high
        description: '{{ doc("high") }}'
      - name: p_value
        description: '{{ doc("p_value") }}'
      - name: p_adjusted
        description: >-
          `p_value` after Holm's adjustment over the condition's judges.
      - name: conclusion
        description: '{{ doc("conclusion") }}'
      - name: note
        description: '{{ doc("note") }}'

  - name: recommended_verdicts
    description: >-
      One row per item that the recommended policy was scored on, with its held-out verdict.
    data_tests:
      - grain:
          arguments: {columns: [item_id]}
    columns:
      - name: item_id
        description: '{{ doc("item_id") }}'
      - name: policy
        description: The recommended policy.
      - name: gold
        description: The item's gold.
      - name: verdict
        description: Its verdict, as chosen without the item's fold. Null if it reached none.
      - name: is_correct
        description: Whether the verdict is the gold.
      - name: sureness
        description: >-
          From 0 to 1, for putting mistakes in order: a learned policy's probability, or else the verdict's share of
          the votes times its judges' confidence. Null for the constant answer.
