{#
    On its own: `staging`, and the marts in `main`. In a host, where dbt applies this to jurybox's
    models alone: `analytics_jurybox_staging`, and the marts in `analytics_jurybox`.
#}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {%- if project_name == 'jurybox' -%}
        {{ custom_schema_name or target.schema }}
    {%- else -%}
        {{ target.schema }}_jurybox{{ '_' ~ custom_schema_name if custom_schema_name }}
    {%- endif -%}
{%- endmacro %}
