unit_tests:
  - name: no_verdict_is_wrong_and_no_gold_is_unknown
    model: jury_verdicts
    config: &own_project_only
      enabled: "{{ (project_name == 'jurybox') | as_bool }}"
    given:
      - input: ref('scale')
        rows: [{label: low, label_position: 1}]
      - input: ref('stg_items')
        rows:
          - {item_key: 1, item_id: a, gold_position: 1, is_scored: true}
          - {item_key: 2, item_id: b, is_scored: false}
      - input: ref('jury_decisions')
        rows: [{item_key: 1, status: tied}, {item_key: 2, status: decided, verdict_position: 1}]
    expect:
      rows:
        - {item_id: a, verdict: null, is_correct: false}
        - {item_id: b, verdict: low, is_correct: null}

  - name: confusion_keeps_failed_answers
    model: confusion
    config: *own_project_only
    given:
      - input: ref('scale')
        rows: [{label: low, label_position: 1}]
      - input: ref('jury_outcomes')
        rows: []
      - input: ref('judge_confusion_counts')
        rows: [{gold_position: 1, label_position: 1, total_weight: 3}, {gold_position: 1, total_weight: 1}]
    expect:
      rows: [{label: low, share_of_gold: 0.75}, {label: null, share_of_gold: 0.25}]

  - name: a_constant_signal_has_no_rank_correlation
    model: signal_summary
    config: *own_project_only
    given:
      - input: ref('scale')
        rows: [{is_ordered: true}]
      - input: ref('signal_crosstab')
        rows: [{gold_band: Hard, signal_band: hard}]
      - input: ref('signal_items')
        rows:
          - {gold_position: 1, signal: 0.5, label_weight: 1, gold_band: easy, signal_band: hard}
          - {gold_position: 3, signal: 0.5, label_weight: 3, gold_band: hard, signal_band: hard}
    expect:
      rows: [{spearman_rho: null, band_agreement: 0.75}]
