unit_tests:
  - name: buckets_are_tenths_with_the_last_one_closed
    model: policy_bucket_counts
    config: &own_project_only
      enabled: "{{ (project_name == 'jurybox') | as_bool }}"
    given:
      - input: ref('scored_verdicts')
        rows:
          - {scored_key: 1, score_value: 0.299, label_weight: 1}
          - {scored_key: 1, score_value: 0.3, label_weight: 1}
          - {scored_key: 1, score_value: 0.9, label_weight: 3}
          - {scored_key: 1, score_value: 1, label_weight: 1}
      - input: ref('scored_deciders')
        rows: [{scored_key: 1, policy: cascade}]
    expect:
      rows: [{bucket: 2, mean_score: 0.299}, {bucket: 3, mean_score: 0.3}, {bucket: 9, mean_score: 0.925}]
