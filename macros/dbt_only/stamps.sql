{#
    A partial or interrupted `dbt build` can leave tables of two studies side by side. So each model
    is stamped with the fingerprint of the study and data that it was built from, or with null if
    one of its parents was out of date. The commands refuse results whose stamps differ.
    `jurybox build` makes the whole file or nothing, and needs no stamps.
#}

{% macro stamp_table() -%}
    {{ adapter.quote(target.database) }}.{{ adapter.quote(graph.nodes['model.jurybox.stg_study'].schema) }}.stamps
{%- endmacro %}

{% macro mark_unfinished() %}
    {% if execute and stamped_models(selected_resources) %}
        {% set names = stamped_models(graph.nodes) %}
        create schema if not exists {{ stamp_table().removesuffix('.stamps') }};
        create table if not exists {{ stamp_table() }} (
            model varchar primary key, result_name varchar, fingerprint varchar, stamped_at timestamp, started_by varchar
        );
        delete from {{ stamp_table() }} where model not in {{ names | list }};
        insert into {{ stamp_table() }} (model, result_name, started_by)
        values
            {% for name in names -%}
                {%- set node = graph.nodes[name] -%}
                (
                    '{{ name }}',
                    {{ sql_text(node.alias) if node.fqn[1] in ['marts', 'stored_policy'] else 'null' }},
                    {{ sql_text(invocation_id) if name in selected_resources else 'null' }}
                ){{ ',' if not loop.last }}
            {% endfor %}
        on conflict do update set started_by = coalesce(started_by, excluded.started_by)
    {% endif %}
{% endmacro %}

{% macro stamp_models(results) %}
    {# A hook may use only the refs that it showed when it was parsed. #}
    {% for key in ['judgments', 'items', 'gold_corrections'] if not execute %}
        {% do input_parts(key) %}
    {% endfor %}
    {% if execute and stamped_models(selected_resources) %}
        {% set built = stamped_models(results | selectattr('status', 'eq', 'success') | map(attribute='node.unique_id')) %}
        {% set finished %}
            select model, fingerprint from {{ stamp_table() }} where started_by is null or started_by = '{{ invocation_id }}'
        {% endset %}
        {% set stamps = dict(run_query(finished).rows | map('list')) %}
        {% set now = built and study_fingerprint() %}
        {# Results come in the order in which models finished, so parents are stamped first. #}
        {% for name in built %}
            {% set parents = stamped_models(graph.nodes[name].depends_on.nodes) %}
            {% set current = stamps.items() | selectattr(0, 'in', parents) | selectattr(1, 'eq', now) | list %}
            {% do stamps.update({name: now if current | length == parents | length else none}) %}
            update {{ stamp_table() }}
            set fingerprint = {{ sql_text(now) if stamps[name] else 'null' }}, stamped_at = now(), started_by = null
            where model = '{{ name }}';
        {% endfor %}
        update {{ stamp_table() }} set started_by = null where started_by = '{{ invocation_id }}'
    {% endif %}
{% endmacro %}

{% macro stamped_models(names) %}
    {% set models = [] %}
    {% for name in names if name.startswith('model.jurybox.') and not var('jurybox_loaded_inputs', false) %}
        {% do models.append(name) %}
    {% endfor %}
    {{ return(models) }}
{% endmacro %}

{# Of the study's keys and the columns that they name, so that a host's `loaded_at` changes nothing. #}
{% macro study_fingerprint() %}
    {% set keys = tojson(study(), sort_keys=true) %}
    {% set parts = [jurybox_version(), keys] %}
    {% for key in ['judgments', 'items', 'gold_corrections'] if inputs_exist(key) %}
        {% set table = input(key) %}
        {% set cells = ["''"] %}
        {% for name in table.columns if key == 'gold_corrections' or name.startswith('(') or tojson(name | trim) | lower in keys | lower %}
            {% do cells.append(sql_name(name)) %}
        {% endfor %}
        {% set query = "select coalesce(sum(hash(hash(" ~ cells | join(', ') ~ "))), 0)::varchar from " ~ table.rows %}
        {% do parts.append(run_query(query)[0][0] | string) %}
    {% endfor %}
    {{ return(local_md5(parts | join(' '))) }}
{% endmacro %}

{% macro inputs_exist(key) %}
    {% for part in input_parts(key) if part.relation is not string %}
        {% if not adapter.get_columns_in_relation(part.relation) %}
            {{ return(false) }}
        {% endif %}
    {% endfor %}
    {{ return(true) }}
{% endmacro %}
