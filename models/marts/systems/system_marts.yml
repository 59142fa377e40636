models:
  - name: system_scores
    description: >-
      One row per system, measure and slice value: what the judges say, what the labels say, and the
      score that uses both. It is empty if the study has neither numbers nor a label that passes.
    data_tests:
      - grain:
          arguments: {columns: [system, measure, slice, slice_value]}
    columns:
      - name: system
        description: What produced the items, or `all` in a study without `system`.
      - name: measure
        description: >-
          `mean` or `pass_rate`.
      - name: slice
        description: >-
          `all`, or one of the study's `slices`.
      - name: slice_value
        description: '{{ doc("slice_value") }}'
      - name: n_items
        description: The system's items, labelled or not.
      - name: n_labelled
        description: Those that people labelled.
      - name: judged
        description: >-
          The judges' own figure, uncorrected. Each item's valid answers are averaged over judges
          and conditions, and then the items. In a pass rate, an item with no valid answer has not passed.
      - name: gold_only
        description: The figure from the labels alone, weighted for their chances.
      - name: gold_only_low
        description: '{{ doc("low") }}'
      - name: gold_only_high
        description: '{{ doc("high") }}'
      - name: score
        description: The corrected score.
      - name: score_low
        description: '{{ doc("low") }}'
      - name: score_high
        description: '{{ doc("high") }}'
      - name: effective_labels
        description: How many labels it would take to be as precise without the judges.
      - name: note
        description: '{{ doc("note") }}'
      - name: old_gold_score_low
        description: '{{ doc("old_gold_low") }}'

  - name: system_comparisons
    description: >-
      One row per measure and pair of systems, paired through the clusters that they share.
    data_tests:
      - grain:
          arguments: {columns: [system_a, system_b, measure]}
    columns:
      - name: system_a
        description: The first system.
      - name: system_b
        description: The second system.
      - name: measure
        description: >-
          `mean` or `pass_rate`.
      - name: score_a
        description: The corrected score of a.
      - name: score_b
        description: The corrected score of b.
      - name: judged_difference
        description: b minus a by the judges' own figures.
      - name: difference
        description: b minus a, corrected.
      - name: difference_low
        description: '{{ doc("low") }}'
      - name: difference_high
        description: '{{ doc("high") }}'
      - name: p_value
        description: '{{ doc("p_value") }}'
      - name: p_adjusted
        description: The p-value after Holm's adjustment over the measure's pairs.
      - name: conclusion
        description: >-
          `better` or `worse` if b's score is shown to be higher or lower, `equivalent` if they are
          shown to be within `min_effect` times the scale's length, or else `undecided`.
      - name: note
        description: '{{ doc("note") }}'

  - name: system_ranks
    description: >-
      One row per measure and system with a corrected score. Rank 1 is the highest score.
    data_tests:
      - grain:
          arguments: {columns: [system, measure]}
    columns:
      - name: system
        description: What produced the items, or `all` in a study without `system`.
      - name: measure
        description: >-
          `mean` or `pass_rate`.
      - name: rank
        description: Its rank by corrected score.
      - name: rank_low
        description: >-
          The best plausible rank, which is 1 more than the systems shown to score higher.
      - name: rank_high
        description: The worst plausible rank, ahead of only the systems shown to score lower.
      - name: judged_rank
        description: Its rank by the judges' own figures.

  - name: system_judges
    description: >-
      One row per measure and decider, for the 30 busiest judges over all their conditions: how well
      its uncorrected scores rank the systems.
    data_tests:
      - grain:
          arguments: {columns: [measure, decider]}
    columns:
      - name: measure
        description: >-
          `mean` or `pass_rate`.
      - name: decider
        description: A judge, or `jury` for the average of all.
      - name: kendall
        description: >-
          Kendall's tau-b between its ranking and the corrected one, which is itself uncertain.
      - name: n_settled
        description: The pairs of systems whose order the corrected scores settle.
      - name: n_reversed
        description: Those of them that it puts the wrong way round.
      - name: most_favoured
        description: >-
          The system on which it lies furthest above gold, among those with ten labelled clusters.
      - name: most_bias
        description: Its answers minus gold on that system.
      - name: least_favoured
        description: The system on which it lies furthest below gold.
      - name: least_bias
        description: Its answers minus gold on that system.
      - name: p_adjusted
        description: >-
          The p-value that its bias is the same on all systems, after Holm's adjustment over the
          deciders.

  - name: system_measures
    description: >-
      One row per score that is estimated for the systems.
    data_tests:
      - grain:
          arguments: {columns: [measure]}
    columns:
      - name: measure
        description: >-
          `mean` or `pass_rate`.
      - name: passing_labels
        description: The labels that count as a pass.
      - name: lowest
        description: The lowest possible score.
      - name: highest
        description: The highest possible score.

  - name: unlabelled_items
    description: >-
      One row per item that nobody has labelled. `jurybox sample` draws from these.
    data_tests:
      - grain:
          arguments: {columns: [item_id]}
    columns:
      - name: item_id
        description: '{{ doc("item_id") }}'
      - name: system
        description: What produced the items, or `all` in a study without `system`.
      - name: priority
        description: >-
          From a third to 1, higher where a label would tell more about `question`. Chances within a
          system are in proportion to it.
      - name: label_round
        description: The number of the next round of labelling.
      - name: question
        description: >-
          What the next round is drawn for, the same on every row: `ratings`, `systems`, `catch_rate`,
          `certificate`, `choice` or `accuracy`.
