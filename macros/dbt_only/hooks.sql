{# A failed test prints only a count, and the user needs the messages. #}
{% macro log_input_errors() %}
    {% if execute %}
        {% for row in run_query("select message from " ~ this ~ " where severity = 'error'") %}
            {% do log('Bad input: ' ~ row[0], info=true) %}
        {% endfor %}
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
