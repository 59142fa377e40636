exposures:
  - name: report
    label: The jurybox report
    type: analysis
    description: The offline page that `jurybox report` writes.
    owner: {name: The jurybox maintainers}
    depends_on:
      - ref('jurybox', 'run_info')
      - ref('jurybox', 'data_issues')
      - ref('jurybox', 'labels')
      - ref('jurybox', 'study_items')
      - ref('jurybox', 'condition_levels')
      - ref('jurybox', 'filing_summary')
      - ref('jurybox', 'jury_verdicts')
      - ref('jurybox', 'jury_accuracy')
      - ref('jurybox', 'judge_accuracy')
      - ref('jurybox', 'judge_pairs')
      - ref('jurybox', 'jury_diagnostics')
      - ref('jurybox', 'suspect_gold')
      - ref('jurybox', 'signal_by_gold')
      - ref('jurybox', 'signal_summary')
      - ref('jurybox', 'comparisons')
      - ref('jurybox', 'factor_effects')
      - ref('jurybox', 'power_curve')
      - ref('jurybox', 'policy_leaderboard')
      - ref('jurybox', 'policy_members')
      - ref('jurybox', 'accept_policy')
      - ref('jurybox', 'accept_rules')
      - ref('jurybox', 'confidence_buckets')
      - ref('jurybox', 'risk_coverage')
      - ref('jurybox', 'confidence_diagnostics')
      - ref('jurybox', 'confidence_isolation')
