{#
    dbt's own loader guesses types, which merges the ids 007 and 7 and rounds 3.5, and it fills
    columns by position. This one keeps every cell as text.
#}
{% materialization seed, adapter='duckdb' %}
    {%- call statement('main') %}
        create or replace table {{ this }} as {{ seed_rows(model) }}
    {%- endcall %}
    {%- do store_result('agate_table', response='OK', agate_table=run_query('select 1 limit 0')) %}
    {%- do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}

{# Each CSV option is fixed because DuckDB's sniffer may otherwise skip rows that do not fit its guess. #}
{% macro seed_rows(seed) %}
    {%- set path = modules.re.sub('([\\[*?])', '[\\1]', adapter.get_seed_file_path(seed)) -%}
    with file_rows as (
        select
            *,
            1 + row_number() over () as _source_row
        from read_csv(
            {{ sql_text(path) }}, all_varchar = true, header = true, skip = 0, delim = ',',
            quote = '"', escape = '"', comment = '', strict_mode = true,
            hive_partitioning = false
        )
    )

    select
        *,
        {{ sql_text(seed.original_file_path) }} as _source_file,
        (select sha256(content) from read_blob({{ sql_text(path) }})) as _source_sha256
    from file_rows
    where trim(concat(*columns(* exclude (_source_row)))) <> ''
{% endmacro %}
