models:
  - name: jury_verdicts
    description: One row per condition and item, with the jury's verdict.
    data_tests:
      - grain:
          arguments: {columns: [condition, item_id]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: item_id
        description: '{{ doc("item_id") }}'
      - name: gold
        description: '{{ doc("gold") }}'
      - name: verdict
        description: The label the jury chose. Null after a tie or a missed quorum.
      - name: status
        description: >-
          `decided`, `tied` or `no_quorum`. A tie that `ties` breaks is `decided`.
      - name: is_correct
        description: Whether the verdict is the gold. False with no verdict, null with no gold.
      - name: n_votes
        description: The number of valid votes.
      - name: n_failed
        description: The number of blank or off-scale answers, which are no votes.
      - name: margin
        description: >-
          The verdict's lead in weight over the strongest other label, over its own weight; 0 to 1.
          0 with no verdict.
      - name: share
        description: The verdict's weight over that of all valid votes. 0 with no verdict.
      - name: support
        description: >-
          The verdict's weight over that of all valid votes plus 1, so that thin evidence scores
          low. 0 with no verdict.
      - name: confidence
        description: >-
          The mean of the judges' own confidence, over those who gave the verdict. Null if none
          stated one.

  - name: jury_accuracy
    description: One row per condition and slice value, with the jury beside its judges.
    data_tests:
      - grain:
          arguments: {columns: [condition, slice, slice_value]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: slice
        description: '{{ doc("slice") }}'
      - name: slice_value
        description: '{{ doc("slice_value") }}'
      - name: n_items
        description: '{{ doc("n_items") }}'
      - name: n_clusters
        description: '{{ doc("n_clusters") }}'
      - name: n_correct
        description: The number of items on which the jury's verdict is right.
      - name: n_tied
        description: The number of items with no verdict because of a tie.
      - name: n_no_quorum
        description: The number of items with no verdict for want of valid votes.
      - name: n_individual_correct
        description: >-
          The sum over items of right answers over answers asked for. Null in a filing study.
      - name: n_constant_correct
        description: >-
          The number of items whose gold is `constant_label`. A pair shown in both orders counts a
          half for each side, and the total is rounded.
      - name: individual_accuracy
        description: >-
          `n_individual_correct` over `n_items`, the accuracy of the average judge. Null in a filing
          study.
      - name: individual_accuracy_low
        description: '{{ doc("low") }}'
      - name: individual_accuracy_high
        description: '{{ doc("high") }}'
      - name: jury_accuracy
        description: >-
          `n_correct` over `n_items`. An item with no verdict is not correct.
      - name: jury_accuracy_low
        description: '{{ doc("low") }}'
      - name: jury_accuracy_high
        description: '{{ doc("high") }}'
      - name: jury_gain
        description: >-
          Jury minus individual accuracy, as a fraction. It flatters juries; see
          `best_judge_accuracy`. Null in a filing study.
      - name: jury_gain_low
        description: '{{ doc("low") }}'
      - name: jury_gain_high
        description: '{{ doc("high") }}'
      - name: best_judge
        description: >-
          The most accurate judge on this slice value, of those with at least a quarter as many
          answers as the busiest. Null in a filing study.
      - name: best_judge_accuracy
        description: >-
          That judge's accuracy on the items it was asked. Picked in sample, so optimistic.
      - name: constant_label
        description: The most common gold in the whole condition. For pairs, as they were shown.
      - name: constant_accuracy
        description: The accuracy, on this slice value, of always answering `constant_label`.
      - name: mean_error
        description: >-
          The mean of verdict minus gold in steps of the scale, over decided items. Null on an
          unordered scale.
      - name: parent_accuracy
        description: >-
          The share of items whose verdict has the right first part. Null without `label_separator`.
      - name: parent_accuracy_low
        description: '{{ doc("low") }}'
      - name: parent_accuracy_high
        description: '{{ doc("high") }}'
      - name: note
        description: '{{ doc("note") }}'
      - name: fair_accuracy
        description: >-
          The accuracy when a tie earns its chance of being broken rightly at random. It equals
          `jury_accuracy` without ties, or if `ties` breaks them.
      - name: fair_accuracy_low
        description: '{{ doc("low") }}'
      - name: fair_accuracy_high
        description: '{{ doc("high") }}'
      - name: fair_gain
        description: >-
          `fair_accuracy` minus individual accuracy: what pooling gains, apart from what ties cost.
          Null in a filing study.
      - name: fair_gain_low
        description: '{{ doc("low") }}'
      - name: fair_gain_high
        description: '{{ doc("high") }}'
      - name: slice_value_position
        description: '{{ doc("slice_value_position") }}'
      - name: tie_rate
        description: The share of these items on which the vote is a tie.

  - name: judge_accuracy
    description: >-
      One row per condition, judge and slice value. The slice `gold` gives each label's recall.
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
      - name: n_items
        description: The number of scored items that the judge was asked.
      - name: n_correct
        description: The number it got right.
      - name: n_failed
        description: The number of its answers that are blank or off the scale. They count as wrong.
      - name: accuracy
        description: >-
          `n_correct` over `n_items`.
      - name: accuracy_low
        description: '{{ doc("low") }}'
      - name: accuracy_high
        description: '{{ doc("high") }}'
      - name: slice_value_position
        description: '{{ doc("slice_value_position") }}'

  - name: condition_pivot
    description: >-
      One row per slice value and measure of `jury_accuracy`, with a column for each condition.
    data_tests:
      - grain:
          arguments: {columns: [slice, slice_value, measure]}
    columns:
      - name: slice
        description: '{{ doc("slice") }}'
      - name: slice_value
        description: '{{ doc("slice_value") }}'
      - name: measure
        description: >-
          `individual_accuracy`, `jury_accuracy` or `jury_gain`.

  - name: confusion
    description: One row per condition, decider, gold and label given. Empty cells are left out.
    data_tests:
      - grain:
          arguments: {columns: [condition, decider, gold, "coalesce(label, '')"]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: decider
        description: '{{ doc("decider") }}'
      - name: gold
        description: '{{ doc("gold") }}'
      - name: label
        description: The answer or verdict. Null for a failed answer, a tie or a missed quorum.
      - name: n_items
        description: '{{ doc("n_items") }}'
      - name: share_of_gold
        description: >-
          `n_items` over all of the decider's items with this gold.
