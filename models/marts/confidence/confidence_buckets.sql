{{ bucket_table(ref('jurybox', 'bucket_estimates'), ref('jurybox', 'scored_deciders'), 'jury') }}
