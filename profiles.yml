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
        # Past this DuckDB spills to disk. `jurybox build --memory-limit` sets both variables.
        memory_limit: "{{ env_var('JURYBOX_MEMORY_LIMIT', '2500MB') }}"
        threads: "{{ env_var('JURYBOX_THREADS', '4') }}"
      settings:
        TimeZone: UTC
