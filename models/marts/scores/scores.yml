models:
  - name: score_agreement
    description: >-
      One row per condition, decider and slice value, with how closely its scores follow gold. The
      jury's score is its judges' mean. None without `range` or an ordered scale of numbers.
    data_tests:
      - grain:
          arguments: {columns: [condition, decider, slice, slice_value]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: decider
        description: '{{ doc("decider") }}'
      - name: slice
        description: >-
          `all`, `raters agreed`, or a column from the study's `slices`.
      - name: slice_value
        description: '{{ doc("slice_value") }}'
      - name: n_items
        description: The number of items with gold and a valid score.
      - name: n_failed
        description: The number with gold and no valid score, which are left out.
      - name: pearson
        description: Pearson's correlation of score and gold. Null if either never varies.
      - name: pearson_low
        description: '{{ doc("low") }}'
      - name: pearson_high
        description: '{{ doc("high") }}'
      - name: spearman
        description: Spearman's rank correlation.
      - name: spearman_low
        description: '{{ doc("low") }}'
      - name: spearman_high
        description: '{{ doc("high") }}'
      - name: kendall
        description: Kendall's tau-b.
      - name: kendall_low
        description: '{{ doc("low") }}'
      - name: kendall_high
        description: '{{ doc("high") }}'
      - name: mean_error
        description: The mean of score minus gold, in the units of the score. Above 0 is lenient.
      - name: mean_error_low
        description: '{{ doc("low") }}'
      - name: mean_error_high
        description: '{{ doc("high") }}'
      - name: mean_absolute_error
        description: The mean distance from gold.
      - name: mean_absolute_error_low
        description: '{{ doc("low") }}'
      - name: mean_absolute_error_high
        description: '{{ doc("high") }}'
      - name: note
        description: '{{ doc("note") }}'
      - name: slice_value_position
        description: '{{ doc("slice_value_position") }}'
      - name: failure_rate
        description: The share of the scores that could not be read.
      - name: old_gold_pearson_low
        description: '{{ doc("old_gold_low") }}'

  - name: score_comparisons
    description: >-
      One row per pair of conditions for one decider, and per pair of deciders under one condition,
      compared by Pearson's correlation with gold. None without `range`.
    data_tests:
      - grain:
          arguments: {columns: [decider_a, condition_a, decider_b, condition_b]}
    columns:
      - name: family
        description: The comparisons that are adjusted together.
      - name: decider_a
        description: '{{ doc("decider_a") }}'
      - name: condition_a
        description: '{{ doc("condition_a") }}'
      - name: decider_b
        description: '{{ doc("decider_b") }}'
      - name: condition_b
        description: '{{ doc("condition_b") }}'
      - name: n_items
        description: >-
          The number of items with gold that both sides scored validly. A sample, past 500,000
          judgments.
      - name: pearson_a
        description: The correlation of a on those items. 0 if its scores never vary.
      - name: pearson_b
        description: That of b.
      - name: difference
        description: The second minus the first.
      - name: difference_low
        description: '{{ doc("low") }}'
      - name: difference_high
        description: '{{ doc("high") }}'
      - name: p_value
        description: The two-sided p, from leaving out each group of clusters in turn.
      - name: p_adjusted
        description: >-
          `p_value` after Holm's adjustment within the family.
      - name: conclusion
        description: As in `comparisons`, with `min_effect` read as a difference in correlation.
      - name: note
        description: '{{ doc("note") }}'

  - name: score_leaderboard
    description: >-
      One row per way of scoring, each chosen and calibrated on some clusters and scored on the
      others. None without `range`.
    data_tests:
      - grain:
          arguments: {columns: [policy]}
    columns:
      - name: policy
        description: >-
          `best_judge`, `best_panel` (the mean of the best three) or `full_jury` (the mean of all).
      - name: condition
        description: The condition that the policy picks when given all the data.
      - name: n_members
        description: The number of judges that it then uses.
      - name: n_items
        description: The number of held-out items. A sample, past 500,000 judgments.
      - name: pearson
        description: >-
          The correlation of its calibrated scores with gold. An item with no valid score gets the
          mean.
      - name: pearson_low
        description: '{{ doc("low") }}'
      - name: pearson_high
        description: '{{ doc("high") }}'
      - name: mean_absolute_error
        description: Their mean distance from gold.
      - name: intercept
        description: >-
          A calibrated score is this plus `slope` times the members' mean, as fitted on all the
          data.
      - name: slope
        description: See `intercept`. Never below 0.
      - name: gap_to_recommended
        description: This policy's correlation minus the recommended one's. Null for that one.
      - name: gap_to_recommended_low
        description: '{{ doc("low") }}'
      - name: gap_to_recommended_high
        description: '{{ doc("high") }}'
      - name: calls_per_item
        description: The mean number of judges asked.
      - name: cost_per_item
        description: The mean cost. Null without `cost` for every member.
      - name: is_recommended
        description: True for the cheapest policy within `tolerance` of the best correlation.
      - name: is_contender
        description: As in `policy_leaderboard`.
      - name: is_settled
        description: As in `policy_leaderboard`.

  - name: score_policy_members
    description: >-
      One row per policy of `score_leaderboard` and member, as chosen from all the data.
    data_tests:
      - grain:
          arguments: {columns: [policy, judge]}
    columns:
      - name: policy
        description: A policy of `score_leaderboard`.
      - name: condition
        description: '{{ doc("condition") }}'
      - name: judge
        description: '{{ doc("judge") }}'
      - name: n_repeats
        description: How many calls of the judge are taken. Only `repeated_judge` takes more than one.

  - name: recommended_agreement
    description: >-
      One row per slice value, with how closely the recommendation's held-out, calibrated scores follow gold.
      None without `range`.
    data_tests:
      - grain:
          arguments: {columns: [slice, slice_value]}
    columns:
      - name: slice
        description: '{{ doc("slice") }}'
      - name: slice_value
        description: '{{ doc("slice_value") }}'
      - name: n_items
        description: The number of held-out items.
      - name: pearson
        description: The correlation of their scores with gold. Null if either never varies.
      - name: pearson_low
        description: '{{ doc("low") }}'
      - name: pearson_high
        description: '{{ doc("high") }}'
      - name: mean_error
        description: The mean of score minus gold.
      - name: mean_error_low
        description: '{{ doc("low") }}'
      - name: mean_error_high
        description: '{{ doc("high") }}'
      - name: mean_absolute_error
        description: The mean distance between score and gold.
      - name: mean_absolute_error_low
        description: '{{ doc("low") }}'
      - name: mean_absolute_error_high
        description: '{{ doc("high") }}'
      - name: old_gold_pearson_low
        description: '{{ doc("old_gold_low") }}'
