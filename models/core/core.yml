models:
  - name: deciders
    description: One row per condition and decider.
    data_tests:
      - grain:
          arguments: {columns: [decider_key]}
    columns:
      - name: decider
        description: A judge's name, or `jury`.
      - name: is_compared
        description: Whether it is compared with the other deciders of its condition.

  - name: difficulty_bands
    description: One row per label, with the difficulty of the items that have it as their gold.
    columns:
      - name: difficulty
        description: Null on an unordered scale, and for a label that the study's own bands leave out.
      - name: difficulty_position
        description: Sorts the bands, from easy to hard or as the study lists them.

  - name: item_traits
    description: One row per yes-or-no trait of an item. It has none unless some items are labelled and some are not.

  - name: label_rounds
    description: One row per item, with the round in which it was labelled and the chance that it had there.

  - name: label_estimates
    description: One row, with the labels' weights and the strata that they needed.

  - name: label_strata
    description: One row per stratum that a round's labels were weighted within, and per stratum that no label speaks for.

  - name: unseen_items
    description: One row per item for which no label can speak. A failed answer or a missing value alone does not make it one.

  - name: label_problems
    description: One row for estimated weights and one for strata without labels, if there are any, shaped as `data_issues`.

  - name: label_weights
    description: One row per scored item, with its label's weight and origin.
    data_tests:
      - grain:
          arguments: {columns: [item_key]}

  - name: jury_members
    description: One row per condition, with its judges.

  - name: outcomes
    description: One row per condition, decider and scored item that it was asked.
    data_tests:
      - grain:
          arguments: {columns: [decider_key, item_key]}
    columns:
      - name: is_correct
        description: Never null. A failed answer and an item with no verdict are wrong.

  - name: slices
    description: One row per slice and value, with its scored items.
    data_tests:
      - grain:
          arguments: {columns: [slice, slice_value]}
    columns:
      - name: slice_key
        description: The place in reading order. The slice `all` is 1.

  - name: slice_items
    description: One row per slice value and scored item.
    data_tests:
      - grain:
          arguments: {columns: [slice_key, item_key]}

  - name: jury_vote_counts
    description: >-
      One row per condition, item and label given. A null label stands for the failed answers.

  - name: item_medians
    description: One row per condition and item with a vote, on an ordered scale.
    data_tests:
      - grain:
          arguments: {columns: [condition, item_id]}
    columns:
      - name: median
        description: The weighted median of the judges' labels. Null where the lower and the upper one differ.

  - name: catch_terms
    description: One row, with the labels to catch, if any, and the price of a miss.
    data_tests:
      - one_row

  - name: jury_decisions
    description: One row per condition and item, with the full jury's verdict.
    data_tests:
      - grain:
          arguments: {columns: [condition, item_key]}
    columns:
      - name: status
        description: "`decided`, `tied` or `no_quorum`."
      - name: verdict_position
        description: The verdict's place on the scale. Null without a verdict.

  - name: jury_outcomes
    description: One row per condition and item with gold, with the verdict scored.
    data_tests:
      - grain:
          arguments: {columns: [condition, item_key]}
    columns:
      - name: is_correct
        description: False without a verdict.
      - name: fair_credit
        description: 1 if right, and for a tie the chance that breaking it at random is right.
      - name: n_right_answers
        description: The number of judges who gave the gold.

  - name: item_weights
    description: One row per item, with its weight in the figures that need no gold.

  - name: judge_confusion_counts
    description: One row per condition, judge, gold and answer, with its items and the sum of their label weights.

  - name: ballots
    description: One row per condition and item, with a key that items with the same answers share.

  - name: ballot_votes
    description: One row per condition, distinct ballot, judge and call.

  - name: panel
    description: One row per condition and judge.
    data_tests:
      - grain:
          arguments: {columns: [condition, judge]}
    columns:
      - name: n_answers
        description: The number of answers that the judge was asked for.
      - name: mean_cost
        description: The mean cost of those that have one.
      - name: is_silenced
        description: Whether its every weight is 0.
      - name: n_judges
        description: The number of judges in the condition.
      - name: is_compared
        description: Whether it is among the 30 busiest, which are compared in pairs.

  - name: judge_overlap
    description: One row, which says whether the judges, or the prompts, split the labelled items between them.

  - name: folds
    description: One row per scored item, with its cluster's fold.
    data_tests:
      - grain:
          arguments: {columns: [item_key]}
    columns:
      - name: fold
        description: From 1 to 6. All items of a cluster share one.
      - name: is_certifying
        description: Whether the certificate is tested on it. All are, up to 50,000.
      - name: is_sampled
        description: Whether the item is among those on which the vote is re-run many times.

  - name: splits
    description: One row per split and fold that trains it.
    data_tests:
      - grain:
          arguments: {columns: [split, fold]}
    columns:
      - name: split
        description: "`fold N` to score that fold, or `all` for what is recommended."
      - name: held_out_fold
        description: The fold that the split is scored on. Null for `all`.
      - name: fold
        description: A fold that the split may learn from.

  - name: sampled_votes
    description: >-
      One row per judgment on the sampled items, which are all items with gold in all but the
      largest studies.

  - name: judge_ranks
    description: One row per split, condition and judge, with its standing in the training folds.
    data_tests:
      - grain:
          arguments: {columns: [split, condition, judge]}
    columns:
      - name: judge_rank
        description: From 1, the best.
      - name: log_odds
        description: The weight of the judge's vote in `weighted_vote`. 0 at or below chance.

  - name: topics
    description: One row, with a column for each group of models that says whether it applies.
    data_tests: [one_row]

  - name: voting_rules
    description: One row, with what the verdict SQL needs to know of the study.
    data_tests: [one_row]

  - name: conditions
    description: One row per condition, in reading order with the baseline first.
    data_tests:
      - grain:
          arguments: {columns: [condition]}
    columns:
      - name: condition_position
        description: The place in reading order, from 1.

  - name: choosing_items
    description: >-
      One row per condition that may be picked as the best and item that it is ranked on.

  - name: jury_means
    description: >-
      One row per condition and item of a study with scores, with the weighted mean of the valid
      ones.

  - name: pairs
    description: One row per comparison that could be made between two deciders or conditions.

  - name: showings
    description: >-
      One row per pair whose gold is a side, with the share of its answers for which the better
      side was shown first.

  - name: constant_credits
    description: One row per scored item and label that earns anything on it as a constant answer.
