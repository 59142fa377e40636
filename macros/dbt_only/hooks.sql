{#
    The test input_has_no_errors stops `dbt build`, but prints only a count, and the user needs the
    messages. Where that test will not run, as under `dbt run`, the model itself fails.
#}
{% macro refuse_input_errors() %}
    {% if execute and not is_dry_run() %}
        {% set errors = run_query("select message from " ~ this ~ " where severity = 'error' order by rule").rows %}
        {% for row in errors %}
            {% do log('Bad input: ' ~ row[0], info=true) %}
        {% endfor %}
        {% if errors and 'test.jurybox.input_has_no_errors' not in selected_resources %}
            {% do exceptions.raise_compiler_error('The input has errors, so no mart is built. See "Bad input" above.') %}
        {% endif %}
    {% endif %}
{% endmacro %}

{# Columns named after the user's data cannot be listed in YAML. #}
{% macro comment_on_other_columns(comment) %}
    {% if execute %}
        {% for column in adapter.get_columns_in_relation(this) if column.name not in model.columns %}
            comment on column {{ this }}.{{ sql_name(column.name) }} is {{ sql_text(comment) }};
        {% endfor %}
    {% endif %}
{% endmacro %}
