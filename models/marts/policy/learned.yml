models:
  - name: cost_frontier
    description: >-
      One row per scored policy, and per condition and judge alone, with its cost and accuracy.
    data_tests:
      - grain:
          arguments: {columns: [policy, condition, judge], or_null: true}
    columns:
      - name: policy
        description: A policy of `policy_leaderboard`. Null for a judge alone.
      - name: condition
        description: The condition. Null for `constant`.
      - name: judge
        description: The judge. Null for a policy.
      - name: n_items
        description: The number of items scored.
      - name: accuracy
        description: >-
          Held out for a policy. For a judge alone it is over all items, so the best of many owes
          something to luck.
      - name: accuracy_low
        description: '{{ doc("low") }}'
      - name: accuracy_high
        description: '{{ doc("high") }}'
      - name: calls_per_item
        description: The mean number of calls.
      - name: cost_per_item
        description: The mean cost. Null without `cost` or `prices`.
      - name: is_recommended
        description: Whether this is the recommended policy.
      - name: price
        description: >-
          `cost_per_item` if every row has one, and otherwise `calls_per_item`.
      - name: is_efficient
        description: >-
          True if nothing cheaper is as accurate and nothing at the same price is more so. A row
          with under half of the items is not.
      - name: is_contender
        description: Whether more labels could make this the choice. A single judge can be only if it is cheaper, costs what a recommended vote does, or was asked other items.

  - name: answer_meanings
    description: >-
      One row per member of the calibrated vote and answer that it gave, with what that answer
      usually means.
    data_tests:
      - grain:
          arguments: {columns: [judge, answer]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: judge
        description: '{{ doc("judge") }}'
      - name: answer
        description: The label that the judge gave.
      - name: n_items
        description: The number of items with gold that got this answer.
      - name: accuracy
        description: The share of them whose gold is the answer.
      - name: usual_gold
        description: Their most common gold.
      - name: usual_gold_rate
        description: The share of them with that gold.
      - name: favoured_label
        description: >-
          The label to which this answer adds most in the calibrated vote, allowing for the other
          judges and for how common each label is.

  - name: policy_weights
    description: >-
      One row per learned policy, judge, answer and label, and one per label for where it starts.
      The verdict is the label with the largest sum.
    data_tests:
      - grain:
          arguments: {columns: [chosen_on, policy, judge, answer, label], or_null: true}
    columns:
      - name: chosen_on
        description: >-
          Always `all`, since the policy is fitted to all the labels.
      - name: policy
        description: >-
          `calibrated_vote` or `cascade`.
      - name: judge
        description: The member. Null in the row that a label starts from.
      - name: answer
        description: The judge's answer. Null where `judge` is.
      - name: label
        description: The label that it backs.
      - name: weight
        description: What it adds to that label's log odds, for a vote of weight 1.

  - name: cascade_steps
    description: >-
      One row per step of the cascade, with whom it asks and how many items get that far.
    data_tests:
      - grain:
          arguments: {columns: [chosen_on, step]}
    columns:
      - name: chosen_on
        description: >-
          Always `all`, since the policy is fitted to all the labels.
      - name: step
        description: The step, from 1.
      - name: condition
        description: '{{ doc("condition") }}'
      - name: judge
        description: '{{ doc("judge") }}'
      - name: cost_per_item
        description: The mean cost of asking this judge. Null without `cost` or `prices`.
      - name: n_stopped
        description: >-
          The number of items with gold that end here. For the cascade that routes, only checking
          items count.
      - name: asked_rate
        description: The share of those items that reach this step.

  - name: cascade_stops
    description: >-
      One row per step of the cascade and verdict on which it may stop. The last step always stops.
    data_tests:
      - grain:
          arguments: {columns: [chosen_on, step, verdict]}
    columns:
      - name: chosen_on
        description: >-
          Always `all`, since the policy is fitted to all the labels.
      - name: step
        description: The step, from 1.
      - name: verdict
        description: The verdict of the judges asked so far.
      - name: score
        description: >-
          `probability`, or `confidence` for the mean stated by those who gave the verdict.
      - name: threshold
        description: The lowest score at which the verdict is final.
