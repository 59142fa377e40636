{#
    The stock materialization builds under another name, swaps, and asks the catalog about indexes,
    keys and grants, none of which this project has. That costs more than most models' own SQL.
#}
{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {%- set relation = this.incorporate(type='table') -%}
    {%- if config.get('contract').enforced -%}
        {{ get_assert_columns_equivalent(compiled_code) }}
    {%- endif -%}
    {%- if model.language == 'sql' -%}
        {%- call statement('main') %}
            create or replace table {{ relation }} as (
                {{ compiled_code }}
            )
        {%- endcall %}
    {%- else -%}
        {#- Python writes through a cursor of its own, which would not see an uncommitted drop. -#}
        {%- call statement('drop', auto_begin=false) %}drop table if exists {{ relation }}{% endcall -%}
        {%- call statement('main', language='python') -%}
            {{- py_write_table(false, relation, compiled_code) }}
        {%- endcall -%}
    {%- endif %}
    {{ run_hooks(post_hooks) }}
    {%- do persist_docs(relation, model) %}
    {%- do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
