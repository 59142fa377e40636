{#
    The stock materialization builds under another name, swaps, and asks the catalog about indexes,
    keys, grants and columns. That costs more than most models' own SQL, and this project needs none of it.
#}
{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {%- set relation = this.incorporate(type='table') -%}
    {%- if config.get('contract').enforced -%}
        {{ get_assert_columns_equivalent(compiled_code) }}
    {%- endif -%}
    {%- if model.language == 'sql' -%}
        {%- call statement('main', auto_begin=false) %}
            {% if config.persist_relation_docs() %}begin;{% endif %}
            create or replace table {{ relation }} as (
                {{ compiled_code }}
            );
            {% if config.persist_relation_docs() -%}
                comment on table {{ relation }} is {{ sql_text(model.description) }};
                {% for column in model.columns.values() -%}
                    comment on column {{ relation }}."{{ column.name }}" is '{{ column.description | replace("'", "''") }}';
                {% endfor -%}
                commit;
            {%- endif %}
        {%- endcall %}
    {%- else -%}
        {%- call statement('drop', auto_begin=false) %}drop table if exists {{ relation }}{% endcall -%}
        {%- call statement('main', language='python', auto_begin=false) -%}
            {{- py_write_table(false, relation, compiled_code, table_options='') }}
        {%- endcall -%}
    {%- endif %}
    {%- if post_hooks %}
        {{ run_hooks(post_hooks) }}
        {%- do adapter.commit() %}
    {%- endif %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
