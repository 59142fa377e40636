unit_tests:
  - name: the_cheapest_policy_within_tolerance_of_the_best_is_recommended
    model: policy_standings
    config: &own_project_only
      enabled: "{{ (project_name == 'jurybox') | as_bool }}"
    given:
      - input: ref('settings')
        rows: [{confidence_level: 0.95, tolerance: 0.25}]
      - input: ref('sampled_votes')
        rows: [{label_position: 1}]
      - input: ref('policies')
        rows: [{policy_key: 1, policy: cheap}, {policy_key: 2, policy: fair}, {policy_key: 3, policy: dear}]
      - input: ref('policy_estimates')
        format: sql
        rows: |
          select
              range as policy_key, range as calls_per_item, null::double as cost_per_item,
              {'value': range / 4} as accuracy, {'n_items': 4, 'n_correct': range} as sums
          from range(1, 4)
      - input: ref('policy_pair_estimates')
        format: sql
        rows: |
          select 1 as key_a, 3 as key_b, {'value': 0.5, 'p_value': 0.06} as difference
          union all select 2, 3, {'value': 0.25, 'p_value': 0.01}
    expect:
      rows:
        - {policy_key: 1, beaten_by: null, is_recommended: false}
        - {policy_key: 2, beaten_by: dear, is_recommended: true}
        - {policy_key: 3, beaten_by: null, is_recommended: false}
