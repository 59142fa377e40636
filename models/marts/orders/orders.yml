models:
  - name: position_bias
    description: >-
      One row per condition and judge, with what the order and the length of a pair do to it. None
      without `order`.
    data_tests:
      - grain:
          arguments: {columns: [condition, judge]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: judge
        description: '{{ doc("judge") }}'
      - name: n_pairs
        description: The number of pairs that the judge was asked, in either order.
      - name: answer_accuracy
        description: >-
          The share of single answers that are right, on pairs with gold. A failed answer is wrong.
      - name: answer_accuracy_low
        description: '{{ doc("low") }}'
      - name: answer_accuracy_high
        description: '{{ doc("high") }}'
      - name: first_rate
        description: >-
          Of the answers that pick a side, the share that pick the one shown first. With both orders
          and no bias it is a half.
      - name: first_rate_low
        description: '{{ doc("low") }}'
      - name: first_rate_high
        description: '{{ doc("high") }}'
      - name: flip_rate
        description: >-
          Of the pairs with a valid answer in both orders, the share on which the two differ.
      - name: flip_rate_low
        description: '{{ doc("low") }}'
      - name: flip_rate_high
        description: '{{ doc("high") }}'
      - name: both_right_rate
        description: >-
          Of the pairs with gold that were asked in both orders, the share right in both.
      - name: both_right_rate_low
        description: '{{ doc("low") }}'
      - name: both_right_rate_high
        description: '{{ doc("high") }}'
      - name: agreed_accuracy
        description: The share right among the pairs on which both orders agree.
      - name: agreed_accuracy_low
        description: '{{ doc("low") }}'
      - name: agreed_accuracy_high
        description: '{{ doc("high") }}'
      - name: longer_rate
        description: >-
          Of the answers that pick a side where the lengths differ, the share that pick the longer.
      - name: longer_rate_low
        description: '{{ doc("low") }}'
      - name: longer_rate_high
        description: '{{ doc("high") }}'
      - name: gold_longer_rate
        description: The same share for gold, on the judge's pairs.
      - name: gold_longer_rate_low
        description: '{{ doc("low") }}'
      - name: gold_longer_rate_high
        description: '{{ doc("high") }}'
      - name: note
        description: '{{ doc("note") }}'
      - name: favoured_slot
        description: >-
          `first` or `second`, if `first_rate` is at least five points from a half and its interval
          leaves a half out. Otherwise null.

  - name: order_counts
    description: >-
      One row per condition, judge and slice value, with its pairs that have gold counted by order.
      None without `order`.
    data_tests:
      - grain:
          arguments: {columns: [condition, judge, slice, slice_value]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: judge
        description: '{{ doc("judge") }}'
      - name: slice
        description: '{{ doc("slice") }}'
      - name: slice_value
        description: '{{ doc("slice_value") }}'
      - name: n_pairs
        description: The number of pairs.
      - name: n_right_original
        description: The number answered rightly in the original order.
      - name: n_right_swapped
        description: The number answered rightly when swapped.
      - name: n_right_both
        description: The number right in both.
      - name: n_same_winner
        description: The number with the same valid answer in both, once turned back.
      - name: n_both_failed
        description: The number with a failed answer in both.
      - name: slice_value_position
        description: '{{ doc("slice_value_position") }}'
