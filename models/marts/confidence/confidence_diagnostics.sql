{{ diagnostics_table(ref('jurybox', 'ranking_estimates'), ref('jurybox', 'scored_deciders'), 'jury') }}
