models:
  - name: comparisons
    description: >-
      One row per pair of conditions for one decider, and per pair of deciders under one condition
      (the jury and the 30 judges with most answers).
    data_tests:
      - grain:
          arguments: {columns: [decider_a, condition_a, decider_b, condition_b]}
    columns:
      - name: family
        description: >-
          The comparisons that are adjusted together, such as `decider: jury` or `condition: B
          rubric`.
      - name: decider_a
        description: '{{ doc("decider_a") }}'
      - name: condition_a
        description: '{{ doc("condition_a") }}'
      - name: decider_b
        description: '{{ doc("decider_b") }}'
      - name: condition_b
        description: '{{ doc("condition_b") }}'
      - name: n_items
        description: The number of scored items that both sides were asked.
      - name: n_clusters
        description: '{{ doc("n_clusters") }}'
      - name: both_right
        description: The number of items that both sides got right.
      - name: both_wrong
        description: The number that both got wrong.
      - name: only_a
        description: The number that a alone got right.
      - name: only_b
        description: The number that b alone got right.
      - name: accuracy_a
        description: The accuracy of a on the shared items. Null if there are none.
      - name: accuracy_b
        description: The accuracy of b on the shared items. Null if there are none.
      - name: discordance
        description: The share of items on which just one side is right. Null if there are none.
      - name: correlation
        description: The correlation between a and b being right. Null if either never varies.
      - name: difference
        description: The accuracy of b minus that of a, as a fraction. Null with no shared items.
      - name: difference_low
        description: '{{ doc("low") }}'
      - name: difference_high
        description: '{{ doc("high") }}'
      - name: p_value
        description: '{{ doc("p_value") }}'
      - name: p_adjusted
        description: >-
          `p_value` after Holm's adjustment within the family.
      - name: conclusion
        description: '{{ doc("conclusion") }}'
      - name: design_effect
        description: >-
          How many times clustering inflates the difference's variance, 1 or more. Null if nothing
          varies between clusters.
      - name: n_items_needed
        description: >-
          The items in all that would detect `min_effect` after Holm's adjustment over the family,
          which is Connor's total times the design effect. Null where that is.
      - name: p_mcnemar
        description: McNemar's exact p, which ignores clusters. For reference only.
      - name: paired_normal_low
        description: >-
          The lower end of the textbook paired interval, which ignores clusters. Null if it has no
          width.
      - name: paired_normal_high
        description: The upper end of that interval.
      - name: p_unpaired
        description: >-
          The p of the two-proportion z test, which ignores pairing and clusters. For reference
          only.
      - name: unpaired_low
        description: The lower end of Newcombe's unpaired interval. For reference only.
      - name: unpaired_high
        description: The upper end of that interval.
      - name: unpaired_items_ratio
        description: >-
          How many times more items an unpaired analysis would need for the same precision. Null if
          the difference never varies.
      - name: note
        description: '{{ doc("note") }}'
      - name: effective_clusters
        description: How many clusters of equal size these are worth. Null with no shared items.
      - name: bootstrap_low
        description: >-
          The lower end of the percentile interval from resampling clusters. For reference only.
      - name: bootstrap_high
        description: The upper end of that interval.

  - name: factor_effects
    description: One row per decider and effect of a factor, or of two together, on accuracy.
    data_tests:
      - grain:
          arguments: {columns: [decider, kind, term, held_at]}
    columns:
      - name: decider
        description: '{{ doc("decider") }}'
      - name: kind
        description: >-
          `simple` with the other factors held, `main` averaged over them, or `interaction` (a
          difference of differences, averaged over any further factors).
      - name: term
        description: The level whose effect this is, such as `rubric=1`, or two joined by ×.
      - name: baseline
        description: The level or levels that the term is measured against.
      - name: held_at
        description: The other factors' levels for a simple effect, otherwise `all`.
      - name: n_items
        description: >-
          The number of scored items answered under every condition that the effect needs.
      - name: n_clusters
        description: '{{ doc("n_clusters") }}'
      - name: effect
        description: The change in accuracy, as a fraction. Null if a condition is missing.
      - name: effect_low
        description: '{{ doc("low") }}'
      - name: effect_high
        description: '{{ doc("high") }}'
      - name: p_value
        description: '{{ doc("p_value") }}'
      - name: p_adjusted
        description: >-
          `p_value` after Holm's adjustment over the decider's effects of this kind.
      - name: conclusion
        description: '{{ doc("conclusion") }}'
      - name: note
        description: '{{ doc("note") }}'

  - name: power_curve
    description: >-
      One row per planned number of items, for a difference of `min_effect` in a comparison typical
      of the study.
    data_tests:
      - grain:
          arguments: {columns: [n_items]}
    columns:
      - name: n_items
        description: The planned number of items.
      - name: paired_power
        description: The chance that the paired test detects the effect, by Connor's formula.
      - name: paired_power_simulated
        description: That chance in a simulation of the exact test.
      - name: unpaired_power
        description: The chance that the unpaired test does, by its formula for independent samples.
      - name: unpaired_power_simulated
        description: That chance when the unpaired test is given paired items.
      - name: paired_false_positive_rate
        description: How often the paired test rejects in a simulation with no difference.
      - name: unpaired_false_positive_rate
        description: How often the unpaired test does.
      - name: n_paired
        description: The items that reach the study's `power` when paired.
      - name: n_unpaired
        description: The items on each side that reach it unpaired.
      - name: baseline
        description: The accuracy planned from.
      - name: effect
        description: The study's `min_effect`.
      - name: discordance
        description: The share of items on which just one side is right, at least `effect`.
      - name: design_effect
        description: >-
          The comparison's design effect. Sizes are divided by it before power is worked out.
      - name: decider_a
        description: '{{ doc("decider_a") }}'
      - name: condition_a
        description: '{{ doc("condition_a") }}'
      - name: decider_b
        description: '{{ doc("decider_b") }}'
      - name: condition_b
        description: '{{ doc("condition_b") }}'
      - name: n_comparisons
        description: >-
          The number of comparisons adjusted together. Every test here is held to the level divided
          by it, as Holm's first step is.

  - name: slice_effects
    description: >-
      One row per effect of `factor_effects` and slice value that has items. A slice of over 50
      values is left out, and past 5,000 rows so are the least busy judges.
    data_tests:
      - grain:
          arguments: {columns: [decider, kind, term, held_at, slice, slice_value]}
    columns:
      - name: decider
        description: '{{ doc("decider") }}'
      - name: kind
        description: As in `factor_effects`.
      - name: term
        description: As in `factor_effects`.
      - name: baseline
        description: As in `factor_effects`.
      - name: held_at
        description: As in `factor_effects`.
      - name: slice
        description: '{{ doc("slice") }}'
      - name: slice_value
        description: '{{ doc("slice_value") }}'
      - name: n_items
        description: >-
          The number of items with this slice value that were answered under every condition of the
          effect. A sample, past 500,000 judgments.
      - name: n_clusters
        description: '{{ doc("n_clusters") }}'
      - name: effect
        description: The change in accuracy on these items, as a fraction.
      - name: effect_low
        description: '{{ doc("low") }}'
      - name: effect_high
        description: '{{ doc("high") }}'
      - name: p_value
        description: '{{ doc("p_value") }}'
      - name: p_adjusted
        description: >-
          `p_value` after Holm's adjustment over the decider's effects of this kind on all slice
          values. The slice `all` repeats `factor_effects`.
      - name: conclusion
        description: '{{ doc("conclusion") }}'
      - name: note
        description: '{{ doc("note") }}'
      - name: slice_value_position
        description: '{{ doc("slice_value_position") }}'

  - name: best_conditions
    description: >-
      One row per decider, with its most accurate condition and that accuracy without the luck of
      having been picked.
    data_tests:
      - grain:
          arguments: {columns: [decider]}
    columns:
      - name: decider
        description: '{{ doc("decider") }}'
      - name: condition
        description: The condition that is most accurate on the items that the conditions share.
      - name: n_conditions
        description: The number of conditions that it was picked from.
      - name: n_items
        description: '{{ doc("n_items") }}'
      - name: in_sample_accuracy
        description: Its accuracy on all its items, which the picking flatters.
      - name: accuracy
        description: >-
          The accuracy when each sixth of the clusters is scored under the condition that the others
          pick, or `in_sample_accuracy` if that is lower.
      - name: accuracy_low
        description: The lower end of an interval that holds for all `n_conditions` at once.
      - name: accuracy_high
        description: '{{ doc("high") }}'
