models:
  - name: policy_confidence_buckets
    description: >-
      One row per score and tenth of the score, as in `confidence_buckets`, for the recommended
      policy. None if that is `constant`.
    data_tests:
      - grain:
          arguments: {columns: [policy, score, bucket]}
    columns:
      - name: policy
        description: The recommended policy, with the members and weights of `policy_members`.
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
          `n_items` over all the policy's items with gold.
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

  - name: policy_risk_coverage
    description: >-
      One row per score and threshold, as in `risk_coverage`, for the recommended policy. None if
      that is `constant`.
    data_tests:
      - grain:
          arguments: {columns: [policy, score, threshold]}
    columns:
      - name: policy
        description: The recommended policy, with the members and weights of `policy_members`.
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
          `n_items` over all the policy's items with gold.
      - name: accuracy
        description: >-
          `n_correct` over `n_items`.
      - name: accuracy_low
        description: '{{ doc("low") }}'
      - name: accuracy_high
        description: '{{ doc("high") }}'

  - name: policy_confidence_diagnostics
    description: >-
      One row per score, as in `confidence_diagnostics`, for the recommended policy. None if that is
      `constant`.
    data_tests:
      - grain:
          arguments: {columns: [policy, score]}
    columns:
      - name: policy
        description: The recommended policy, with the members and weights of `policy_members`.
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
