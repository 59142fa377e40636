unit_tests:
  - name: with_nothing_to_accept_the_cheapest_policy_within_tolerance_is_recommended
    model: policy_standings
    config: &own_project_only
      enabled: "{{ (project_name == 'jurybox') | as_bool }}"
    given:
      - &settings
        input: ref('settings')
        rows: [{confidence_level: 0.95, tolerance: 0.25}]
      - &votes
        input: ref('sampled_votes')
        rows: [{label_position: 1}]
      - &topics
        input: ref('topics')
        rows: [{judges: true}]
      - &panel
        input: ref('panel')
        rows: []
      - &overlap
        input: ref('judge_overlap')
        rows: [{is_split: false}]
      - &scores
        input: ref('score_standings')
        rows: []
      - &catching
        input: ref('catch_terms')
        rows: [{is_catching: false}]
      - &policies
        input: ref('policies')
        rows: [{policy_key: 1, policy: cheap}, {policy_key: 2, policy: fair}, {policy_key: 3, policy: dear}]
      - &estimates
        input: ref('policy_estimates')
        format: sql
        rows: |
          select
              range as policy_key, range as calls_per_item, null::double as cost_per_item,
              {'value': range / 4} as accuracy, range / 4 as merit, 0.02 as merit_error,
              {'n_items': 400, 'n_correct': 100 * range} as sums
          from range(1, 4)
      - &pairs
        input: ref('policy_pair_estimates')
        format: sql
        rows: |
          select 1 as key_a, 3 as key_b, {'value': 0.5, 'p_value': 0.06} as difference
          union all select 2, 3, {'value': 0.25, 'p_value': 0.01}
      - input: ref('certificates')
        format: sql
        rows: select 'cheap' as policy, 0.9 as forecast_share
    expect:
      rows:
        - {policy_key: 1, beaten_by: null, is_recommended: false}
        - {policy_key: 2, beaten_by: dear, is_recommended: true}
        - {policy_key: 3, beaten_by: null, is_recommended: false}

  - name: a_review_costs_a_hundred_calls
    model: policy_standings
    config: *own_project_only
    given:
      - *settings
      - *votes
      - *topics
      - *panel
      - *overlap
      - *scores
      - *catching
      - *policies
      - *estimates
      - *pairs
      - input: ref('certificates')
        format: sql
        rows: select 'fair' as policy, 0.5 as forecast_share union all select 'dear', 0.52
    expect:
      rows:
        - {policy_key: 1, whole_cost: 101, is_recommended: false}
        - {policy_key: 2, whole_cost: 52, is_recommended: false}
        - {policy_key: 3, whole_cost: 51, is_recommended: true}
