exposures:
  - name: report
    label: The jurybox report
    type: analysis
    description: The offline page that `jurybox report` writes.
    owner: {name: The jurybox maintainers}
    depends_on:
      - ref('run_info')
      - ref('data_issues')
      - ref('labels')
      - ref('study_items')
      - ref('condition_levels')
      - ref('filing_summary')
      - ref('jury_verdicts')
      - ref('jury_accuracy')
      - ref('judge_accuracy')
      - ref('judge_pairs')
      - ref('jury_diagnostics')
      - ref('suspect_gold')
      - ref('signal_by_gold')
      - ref('signal_summary')
      - ref('comparisons')
      - ref('factor_effects')
      - ref('power_curve')
      - ref('policy_leaderboard')
      - ref('policy_members')
      - ref('accept_policy')
      - ref('accept_rules')
      - ref('confidence_buckets')
      - ref('risk_coverage')
      - ref('confidence_diagnostics')
      - ref('confidence_isolation')
