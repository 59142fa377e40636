models:
  - name: judge_scorecard
    description: >-
      One row per condition and judge, with its record against gold. Recall for each label is the
      slice `gold` of `judge_accuracy`.
    data_tests:
      - grain:
          arguments: {columns: [condition, judge]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: judge
        description: '{{ doc("judge") }}'
      - name: n_items
        description: '{{ doc("n_items") }}'
      - name: n_correct
        description: The number of right answers.
      - name: n_failed
        description: The number of blank or off-scale answers.
      - name: accuracy
        description: >-
          `n_correct` over `n_items`. A failed answer is wrong.
      - name: accuracy_low
        description: '{{ doc("low") }}'
      - name: accuracy_high
        description: '{{ doc("high") }}'
      - name: constant_accuracy
        description: >-
          The accuracy of always giving the most common gold of this judge's items. For pairs, of
          always naming one slot as shown.
      - name: gain_over_constant
        description: >-
          `accuracy` minus `constant_accuracy`.
      - name: kappa
        description: Cohen's kappa against gold, on valid answers. Null if both use a single label.
      - name: kappa_linear
        description: >-
          Kappa with disagreements weighted by their steps on the scale. Null on an unordered scale.
      - name: kappa_quadratic
        description: >-
          Kappa with disagreements weighted by their squared steps. Null on an unordered scale.
      - name: alpha
        description: >-
          Krippendorff's alpha against gold, on valid answers; ordinal on an ordered scale. Null
          where kappa is.
      - name: within_one_accuracy
        description: >-
          The share of items answered within one step of gold. Null on an unordered scale.
      - name: mean_error
        description: >-
          The mean of answer minus gold in steps, over valid answers. Null on an unordered scale.
      - name: mean_absolute_error
        description: >-
          The mean distance from gold in steps, over valid answers. Null on an unordered scale.
      - name: mean_recall
        description: >-
          The mean over gold labels of the share answered right, also called balanced accuracy.
      - name: lowest_recall
        description: The lowest of those shares.
      - name: weakest_label
        description: The gold label that has it.
      - name: failure_rate
        description: >-
          `n_failed` over `n_items`.
      - name: cost_per_item
        description: The mean cost of the judge's answers. Null without `cost`.
      - name: note
        description: '{{ doc("note") }}'

  - name: judge_pairs
    description: >-
      One row per condition and pair of judges who share an item, among the 30 with most answers.
    data_tests:
      - grain:
          arguments: {columns: [condition, judge_a, judge_b]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: judge_a
        description: The judge whose name sorts first.
      - name: judge_b
        description: The other judge.
      - name: n_shared
        description: The number of items that both were asked, with or without gold.
      - name: n_both_valid
        description: The number that both answered validly.
      - name: n_agreed
        description: The number on which they gave the same label.
      - name: agreement
        description: >-
          `n_agreed` over `n_both_valid`. Null if that is 0.
      - name: n_items
        description: The number of shared items with gold.
      - name: both_wrong
        description: The number of those that both got wrong.
      - name: error_correlation
        description: The correlation between their being wrong. Null if either never varies.
      - name: note
        description: '{{ doc("note") }}'

  - name: jury_diagnostics
    description: One row per condition, with how independent its judges are.
    data_tests:
      - grain:
          arguments: {columns: [condition]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: n_judges
        description: The number of judges.
      - name: judges_per_item
        description: The mean number asked per item, J. It equals `n_judges` in a complete panel.
      - name: alpha
        description: >-
          Krippendorff's alpha among the judges, on valid answers to all items; ordinal on an
          ordered scale. Null without two varying answers.
      - name: alpha_low
        description: '{{ doc("low") }}'
      - name: alpha_high
        description: '{{ doc("high") }}'
      - name: error_correlation
        description: >-
          The mean error correlation r over `judge_pairs`. Null if no pair has one, or in a sparse
          crowd.
      - name: effective_judges
        description: >-
          J / (1 + (J - 1) r), the number of independent judges that the panel is worth. A negative
          r counts as 0, so it is never over J. Null where r is.
      - name: jury_accuracy
        description: The jury's accuracy. Null without gold.
      - name: independent_accuracy
        description: >-
          Its accuracy had the same judges erred independently, given gold. Simulated, to within
          about .007. Null without gold or a second judge.
      - name: tie_rate
        description: The share of all items left without a verdict by a tie.
      - name: n_unanimous
        description: >-
          The number of items with gold on which two or more judges were asked and all gave the same
          label.
      - name: unanimous_accuracy
        description: The share of those that are right. Null if there are none.
      - name: note
        description: '{{ doc("note") }}'

  - name: error_direction
    description: >-
      One row per condition and gold label with a wrong answer, with how often wrong judges err
      alike.
    data_tests:
      - grain:
          arguments: {columns: [condition, gold]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: gold
        description: '{{ doc("gold") }}'
      - name: n_wrong_answers
        description: The number of valid but wrong answers.
      - name: n_too_low
        description: The number below gold. Null on an unordered scale.
      - name: n_too_high
        description: The number above gold. Null on an unordered scale.
      - name: n_wrong_pairs
        description: The number of pairs of wrong answers to one item.
      - name: n_same_direction
        description: >-
          The number of those on the same side of gold, or with the same label on an unordered
          scale.
      - name: same_direction_rate
        description: >-
          Their share of the pairs. It is always 1 at the ends of an ordered scale and with
          two labels.
      - name: note
        description: '{{ doc("note") }}'
      - name: too_low_rate
        description: The share of the wrong answers that are below gold. Null on an unordered scale.

  - name: suspect_gold
    description: >-
      One row per item on which a judge voted against gold, ranked for review. An item that has been
      reviewed or corrected is left out. Gold is never changed automatically.
    data_tests:
      - grain:
          arguments: {columns: [item_id]}
    columns:
      - name: item_id
        description: '{{ doc("item_id") }}'
      - name: gold
        description: '{{ doc("gold") }}'
      - name: suggested_label
        description: The other label with the most reliable backing, over all conditions.
      - name: suspicion_rank
        description: The place in the review queue, from 1.
      - name: is_outvoted
        description: >-
          Whether that label has more backing than gold. A vote's backing is its judge's log odds of
          being right. These items rank first.
      - name: suspicion
        description: >-
          The log of how much likelier the votes are if the suggested label is right than if gold
          is. For ranking only; it is no probability.
      - name: n_votes
        description: The number of valid votes on the item, over all conditions.
      - name: n_votes_for_suggested
        description: The number for the suggested label.
      - name: n_votes_for_gold
        description: The number for gold.
      - name: n_conditions_for_suggested
        description: The number of conditions in which a judge gave the suggested label.
