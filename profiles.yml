jurybox:
  target: local
  outputs:
    local:
      type: duckdb
      path: jurybox.duckdb
      # DuckDB uses every core for each model, so more dbt threads only cost memory.
      threads: 1
      config_options:
        # BI drivers lag behind DuckDB and cannot open its newest file format.
        storage_compatibility_version: v1.4.0
        autoinstall_known_extensions: false
      settings:
        TimeZone: UTC
