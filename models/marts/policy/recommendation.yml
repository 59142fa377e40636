models:
  - name: recommendation
    description: One row, with the policy to use, its prompt and its accept rule, which were chosen together.
    data_tests:
      - one_row
    columns:
      - name: policy
        description: A policy of `policy_leaderboard` or, with numeric scores, of `score_leaderboard`.
      - name: condition
        description: The condition to ask the judges under. Null for `constant`.
      - name: members
        description: Its judges, in the order of asking. Null for `constant`.
      - name: n_members
        description: Their number.
      - name: n_items
        description: The number of held-out items that it was scored on.
      - name: accuracy
        description: The share of them that it got right. Null if it was not scored, or gives only numeric scores.
      - name: accuracy_low
        description: '{{ doc("low") }}'
      - name: accuracy_high
        description: '{{ doc("high") }}'
      - name: pearson
        description: The held-out correlation of its numeric scores with gold. Null without `range`.
      - name: calls_per_item
        description: The mean number of calls that it takes.
      - name: cost_per_item
        description: Their mean cost. Null without `cost` or `prices` for every member.
      - name: is_certified
        description: Whether its surest verdicts may be accepted unseen, by the rule in `accept_policy`.
      - name: coverage
        description: The share of items that the rule accepts. 0 if nothing is certified.
      - name: standing
        description: >-
          `usable`; `too weak`; `not shown to help`, if it is not clearly better than a constant answer or its
          scores' correlation is not clearly above 0; `no judge helps`, if that answer is the recommendation;
          `one-sided labels`, if the items with some answer of the judges have no label; or `not scored`.
      - name: is_usable
        description: Whether `standing` is `usable`.
      - name: is_settled
        description: >-
          Whether every cheaper policy and single judge is clearly worse, and no other policy could be better
          by `min_effect`. Null if nothing was compared.
      - name: constant_label
        description: The most common gold.
      - name: constant_accuracy
        description: How often that answer is right.
      - name: unfound_labels
        description: >-
          The labels that it finds under 5% of the time, among those of ten items and a twentieth of all. Null
          if there are none.
      - name: closest_policy
        description: The recommended policy or, if that is `constant`, the most accurate other one.
      - name: closest_decider
        description: That policy's one judge, or else `jury`, which is how the tables of judges and juries show it.
      - name: closest_condition
        description: That policy's condition.
      - name: note
        description: '{{ doc("note") }}'
      - name: cut_rule
        description: '{{ doc("cut_rule") }}'
      - name: cut_at
        description: '{{ doc("cut_at") }}'

  - name: recommended_accuracy
    description: One row per slice value, with the recommendation's held-out accuracy.
    data_tests:
      - grain:
          arguments: {columns: [slice, slice_value]}
    columns:
      - name: slice
        description: '{{ doc("slice") }}'
      - name: slice_value
        description: '{{ doc("slice_value") }}'
      - name: n_items
        description: The number of held-out items that a member was asked.
      - name: n_correct
        description: The number of them decided rightly.
      - name: accuracy
        description: >-
          `n_correct` over `n_items`.
      - name: accuracy_low
        description: '{{ doc("low") }}'
      - name: accuracy_high
        description: '{{ doc("high") }}'

  - name: gold_sensitivity
    description: >-
      One row per policy and way of taking the gold, with its held-out figures. Empty unless a label of gold was
      changed or raters tied.
    data_tests:
      - grain:
          arguments: {columns: [policy, basis]}
    columns:
      - name: policy
        description: The policy, as in `policy_leaderboard`. Its verdicts are the same on every basis.
      - name: basis
        description: >-
          `current` is gold as it stands. `first labels` is gold before any correction or review. With `strict` a
          verdict must also match the gold that a correction without a chance replaced, as for certificates and
          floors. `without ties` leaves out the items on which raters tie. A basis that changes nothing has no row.
      - name: is_recommended
        description: Whether this is the recommended policy.
      - name: n_items
        description: '{{ doc("n_items") }}'
      - name: n_different
        description: The number of the study's items that this basis takes otherwise than `current` does.
      - name: accuracy
        description: The share of the verdicts that are right.
      - name: accuracy_low
        description: '{{ doc("low") }}'
      - name: accuracy_high
        description: '{{ doc("high") }}'
      - name: catch_rate
        description: The share of the items to catch that it flags. Null if nothing is to be caught.
      - name: catch_rate_low
        description: '{{ doc("low") }}'
      - name: catch_rate_high
        description: '{{ doc("high") }}'
      - name: false_alarm_rate
        description: The share of the other items that it flags or leaves undecided. Null if nothing is to be caught.
      - name: false_alarm_rate_low
        description: '{{ doc("low") }}'
      - name: false_alarm_rate_high
        description: '{{ doc("high") }}'
