jurybox:
  target: local
  outputs:
    local:
      type: duckdb
      path: jurybox.duckdb
      # DuckDB uses every core for each model. `jurybox build` runs two at once where memory allows.
      threads: 1
      config_options:
        # BI drivers lag behind DuckDB and cannot open its newest file format.
        storage_compatibility_version: v1.4.0
        autoinstall_known_extensions: false
        # Fewer pauses to rewrite the file between models.
        checkpoint_threshold: 256MB
        # Past this DuckDB spills to disk.
        memory_limit: "{{ env_var('JURYBOX_MEMORY_LIMIT', '2500MB') }}"
        threads: "{{ env_var('JURYBOX_THREADS', '4') }}"
      settings:
        TimeZone: UTC
    # For `jurybox build`, which gives the var and sets the options above. The file is attached,
    # since dbt reads a `path` as a URL and would cut it at a #.
    scratch:
      type: duckdb
      path: ":memory:{{ var('jurybox_build', {}).get('session', '') }}"
      database: jurybox
      attach:
        - path: "{{ var('jurybox_build', {}).get('folder', '.') }}/jurybox.duckdb"
          alias: jurybox
      keep_open: true
      settings:
        search_path: jurybox.main
