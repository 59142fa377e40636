models:
  - name: catch_rates
    description: >-
      One row per condition and decider, and one for the recommendation, with what it catches and what it
      wrongly flags. Empty if there are no labels to catch.
    data_tests:
      - grain:
          arguments: {columns: [condition, decider, is_held_out], or_null: true}
    columns:
      - name: condition
        description: The condition. Null where the recommendation is a constant answer.
      - name: decider
        description: A judge, `jury` or `recommended`.
      - name: is_held_out
        description: True for the recommendation alone, which is scored on items that had no part in choosing it.
      - name: n_items
        description: '{{ doc("n_items") }}'
      - name: n_to_catch
        description: The number of them whose gold is one of `catch_labels`.
      - name: n_caught
        description: The number of those that it flagged, by giving any of those labels.
      - name: n_false_alarms
        description: The number of the other items that it flagged or gave no verdict.
      - name: catch_rate
        description: The share of the items to catch that it caught. Null if there are none.
      - name: catch_rate_low
        description: '{{ doc("low") }}'
      - name: catch_rate_high
        description: '{{ doc("high") }}'
      - name: false_alarm_rate
        description: The share of the other items that are false alarms. Null if there are none.
      - name: false_alarm_rate_low
        description: '{{ doc("low") }}'
      - name: false_alarm_rate_high
        description: '{{ doc("high") }}'
      - name: precision
        description: The catches as a share of catches and false alarms. Null if it has neither.
      - name: precision_low
        description: '{{ doc("low") }}'
      - name: precision_high
        description: '{{ doc("high") }}'
      - name: f1
        description: The harmonic mean of `catch_rate` and `precision`. Null if there is nothing to catch and no false alarm.
      - name: f1_low
        description: '{{ doc("low") }}'
      - name: f1_high
        description: '{{ doc("high") }}'
      - name: balanced_accuracy
        description: The mean of `catch_rate` and one minus `false_alarm_rate`. Null if either is.
      - name: balanced_accuracy_low
        description: '{{ doc("low") }}'
      - name: balanced_accuracy_high
        description: '{{ doc("high") }}'
      - name: cost_per_100
        description: The cost of its errors on 100 items, in false alarms, with each miss at `miss_cost`.
      - name: cost_per_100_low
        description: '{{ doc("low") }}'
      - name: cost_per_100_high
        description: '{{ doc("high") }}'
      - name: flag_rate
        description: The catches and false alarms as a share of all the items.
      - name: flag_rate_low
        description: '{{ doc("low") }}'
      - name: flag_rate_high
        description: '{{ doc("high") }}'
      - name: catch_labels
        description: The labels to catch, as stated in `catch` or found by default.
      - name: miss_cost
        description: How many false alarms one miss is worth, as stated or by default.
      - name: n_undecided
        description: The number of the false alarms that are failed answers or ties.
      - name: note
        description: '{{ doc("note") }}'

  - name: catch_comparisons
    description: >-
      One row per decider and pair of conditions, on the items that both answered. Empty if there are no labels
      to catch.
    data_tests:
      - grain:
          arguments: {columns: [decider, condition_a, condition_b]}
    columns:
      - name: decider
        description: '{{ doc("decider") }}'
      - name: condition_a
        description: '{{ doc("condition_a") }}'
      - name: condition_b
        description: '{{ doc("condition_b") }}'
      - name: n_to_catch
        description: The number of shared items to catch.
      - name: n_others
        description: The number of other shared items.
      - name: catch_rate_a
        description: The share of the items to catch that side a caught.
      - name: catch_rate_b
        description: The same for side b.
      - name: catch_difference
        description: The share caught by b, minus that by a.
      - name: catch_difference_low
        description: '{{ doc("low") }}'
      - name: catch_difference_high
        description: '{{ doc("high") }}'
      - name: false_alarm_rate_a
        description: The share of the other items that are false alarms for side a.
      - name: false_alarm_rate_b
        description: The same for side b.
      - name: false_alarm_difference
        description: The false alarm rate of b, minus that of a.
      - name: false_alarm_difference_low
        description: '{{ doc("low") }}'
      - name: false_alarm_difference_high
        description: '{{ doc("high") }}'
      - name: saving
        description: What b's errors cost less than a's on 100 items, in false alarms.
      - name: saving_low
        description: '{{ doc("low") }}'
      - name: saving_high
        description: '{{ doc("high") }}'
      - name: p_value
        description: The two-sided p-value of the saving.
      - name: p_adjusted
        description: The same after Holm's adjustment among the decider's pairs.
      - name: conclusion
        description: Whether b is `better`, `worse`, `equivalent` (within `min_effect` in merit) or `undecided`.
      - name: n_more_to_catch
        description: Roughly how many more labelled items to catch would tell, with the others in proportion. Null unless undecided.
