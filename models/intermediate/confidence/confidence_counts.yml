models:
  - name: scored_verdicts
    description: One row per condition, item with gold and score.

  - name: score_levels
    description: One row per condition, score and distinct value, with running totals from the top.

  - name: bucket_counts
    description: One row per condition, score and bucket, with the sums over clusters.

  - name: threshold_counts
    description: >-
      One row per condition, score and threshold, with the sums over clusters at or above it.

unit_tests:
  - name: buckets_are_tenths_with_the_last_one_closed
    model: bucket_counts
    given:
      - input: ref('scored_verdicts')
        rows: [{score_value: 0.299}, {score_value: 0.3}, {score_value: 0.9}, {score_value: 1}]
    expect:
      rows: [{bucket: 2, score_total: 0.299}, {bucket: 3, score_total: 0.3}, {bucket: 9, score_total: 1.9}]
