models:
  - name: confidence_buckets
    description: >-
      One row per condition, score and tenth of the score that holds an item, with the jury's
      accuracy there.
    data_tests:
      - grain:
          arguments: {columns: [condition, score, bucket]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: score
        description: '{{ doc("score") }}'
      - name: bucket
        description: The tenth, from 0 to 9.
      - name: bucket_from
        description: The lowest score in the bucket.
      - name: bucket_to
        description: The score at which the next bucket starts. The last bucket includes 1.
      - name: n_items
        description: '{{ doc("n_items") }}'
      - name: n_correct
        description: The number of right verdicts.
      - name: n_single_vote
        description: The number of items with just one valid vote.
      - name: coverage
        description: >-
          `n_items` over all the condition's items with gold.
      - name: accuracy
        description: >-
          `n_correct` over `n_items`.
      - name: accuracy_low
        description: '{{ doc("low") }}'
      - name: accuracy_high
        description: '{{ doc("high") }}'
      - name: mean_score
        description: The mean score in the bucket.
      - name: single_vote_share
        description: >-
          `n_single_vote` over `n_items`.

  - name: risk_coverage
    description: >-
      One row per condition, score and threshold (200 at most), over the items at or above it. It
      describes; only `accept_policy` certifies.
    data_tests:
      - grain:
          arguments: {columns: [condition, score, threshold]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: score
        description: '{{ doc("score") }}'
      - name: threshold
        description: A value that the score takes. Equal scores are never split.
      - name: n_items
        description: '{{ doc("n_items") }}'
      - name: n_correct
        description: The number of right verdicts.
      - name: coverage
        description: >-
          `n_items` over all the condition's items with gold.
      - name: accuracy
        description: >-
          `n_correct` over `n_items`.
      - name: accuracy_low
        description: '{{ doc("low") }}'
      - name: accuracy_high
        description: '{{ doc("high") }}'

  - name: confidence_diagnostics
    description: >-
      One row per condition and score, with how well it tells right verdicts from wrong ones.
    data_tests:
      - grain:
          arguments: {columns: [condition, score]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: score
        description: '{{ doc("score") }}'
      - name: n_items
        description: '{{ doc("n_items") }}'
      - name: auroc
        description: >-
          The chance that a right verdict outscores a wrong one, ties counting half, among the items
          that have a verdict. Null if all are right or all wrong.
      - name: aurc
        description: >-
          The area under the risk-coverage curve, which is the mean over items of the error rate at
          or above their score. Lower is better.
      - name: ece
        description: >-
          The expected calibration error, which is the mean over items of the gap between their
          bucket's accuracy and its mean score.
      - name: accuracy_at_25
        description: >-
          The accuracy of the quarter of items that score highest, with equal scores taken in
          proportion.
      - name: accuracy_at_50
        description: The same for half of the items.
      - name: accuracy_at_75
        description: The same for three quarters.
      - name: note
        description: '{{ doc("note") }}'
      - name: auroc_low
        description: '{{ doc("low") }}'
      - name: auroc_high
        description: '{{ doc("high") }}'
      - name: aurc_low
        description: '{{ doc("low") }}'
      - name: aurc_high
        description: '{{ doc("high") }}'
      - name: ece_low
        description: '{{ doc("low") }}'
      - name: ece_high
        description: '{{ doc("high") }}'
      - name: n_decided
        description: The number of items that have a verdict.

  - name: confidence_isolation
    description: >-
      One row per pair of conditions and score, with whether the top bucket moved when accuracy did.
    data_tests:
      - grain:
          arguments: {columns: [condition_a, condition_b, score]}
    columns:
      - name: condition_a
        description: '{{ doc("condition_a") }}'
      - name: condition_b
        description: '{{ doc("condition_b") }}'
      - name: score
        description: '{{ doc("score") }}'
      - name: bucket_from
        description: The start of the highest bucket that holds items under both conditions.
      - name: overall_change
        description: The jury's accuracy under b minus that under a.
      - name: n_top_a
        description: The number of items in that bucket under a.
      - name: n_top_b
        description: The number under b.
      - name: top_accuracy_a
        description: The bucket's accuracy under a.
      - name: top_accuracy_b
        description: The bucket's accuracy under b.
      - name: top_change
        description: The second minus the first.
      - name: is_score_at_fault
        description: >-
          True if accuracy moved significantly by `min_effect` or more, while a top bucket of 30 or
          more items moved under a third as far and stayed clearly below the target. A pointer, not
          a test.

  - name: confidence_thresholds
    description: >-
      One row per condition, decider, score and round threshold, over the items at or above it. It
      describes; only `accept_policy` certifies.
    data_tests:
      - grain:
          arguments: {columns: [condition, decider, score, threshold]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: decider
        description: >-
          `jury`; a judge, for its stated confidence; or the recommended policy, by its judge's name
          if it has only one.
      - name: score
        description: '{{ doc("score") }}'
      - name: threshold
        description: From .5 to .9 in tenths, .95 or .99.
      - name: n_items
        description: The number of items with gold that score at least this.
      - name: n_correct
        description: The number of them that are right.
      - name: coverage
        description: >-
          `n_items` over all the decider's items with gold.
      - name: accuracy
        description: >-
          `n_correct` over `n_items`. Null if there are none.
      - name: accuracy_low
        description: '{{ doc("low") }}'
      - name: accuracy_high
        description: '{{ doc("high") }}'
      - name: note
        description: '{{ doc("note") }}'
