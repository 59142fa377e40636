{{ risk_coverage_table(ref('jurybox', 'threshold_estimates'), ref('jurybox', 'scored_deciders'), 'policy') }}
