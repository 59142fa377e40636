unit_tests:
  - name: buckets_are_tenths_with_the_last_one_closed
    model: bucket_counts
    config: &own_project_only
      enabled: "{{ (project_name == 'jurybox') | as_bool }}"
    given:
      - input: ref('scored_verdicts')
        rows: [{score_value: 0.299}, {score_value: 0.3}, {score_value: 0.9}, {score_value: 1}]
    expect:
      rows: [{bucket: 2, score_total: 0.299}, {bucket: 3, score_total: 0.3}, {bucket: 9, score_total: 1.9}]
