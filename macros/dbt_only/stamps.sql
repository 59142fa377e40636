{#
    A partial, failed or interrupted dbt run leaves tables of earlier data standing. So each model is
    stamped with the fingerprint of the study and data that it was built from, or with null once it is
    out of date: its input or a parent has changed, or a run set out to rebuild it and did not.
    The commands refuse results with such a table, and `run_info.is_stale` tells everyone else.
#}

{% macro stamp_table() -%}
    {{ adapter.quote(target.database) }}.{{ adapter.quote(graph.nodes['model.jurybox.stg_study'].schema) }}.stamps
{%- endmacro %}

{% macro mark_unfinished() %}
    {% if execute and touches_study() %}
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
        on conflict do update set started_by = coalesce(started_by, excluded.started_by);
        {{ set_is_stale('true') }}
    {% endif %}
{% endmacro %}

{% macro stamp_models(results) %}
    {# A hook may use only the refs that it showed when it was parsed. #}
    {% for key in ['judgments', 'items', 'gold_corrections'] if not execute %}
        {% do input_parts(key) %}
    {% endfor %}
    {% if execute and touches_study() %}
        {% set succeeded = results | selectattr('status', 'eq', 'success') | map(attribute='node.unique_id') | list %}
        {% set refuted = [] %}
        {% set failures = results | selectattr('status', 'in', ['fail', 'warn', 'error']) | list %}
        {% for each in failures if each.node.unique_id.startswith('test.jurybox.') %}
            {% do refuted.extend(each.node.depends_on.nodes) %}
        {% endfor %}
        {# An input that failed to load still holds its old rows, a refused study names none, and `--empty` reads none. #}
        {% set sources = selected_inputs() + ['model.jurybox.stg_study'] | select('in', selected_resources) | list %}
        {% set is_unread = sources | reject('in', succeeded) | list or is_dry_run() %}
        {% set now = 'unread' if is_unread else study_fingerprint() %}
        {% set finished = 'select model, fingerprint from ' ~ stamp_table() ~ ' where started_by is null' %}
        {% set stamps = dict(run_query(finished).rows | map('list')) %}
        {% set renewed = [] %}
        {# Results come in the order in which models finished, so parents are stamped first. #}
        {% for name in stamped_models(succeeded) if name not in refuted and not is_unread %}
            {% do stamps.update({name: now}) %}
            {% for parent in graph.nodes[name].depends_on.nodes if parent.startswith('model.jurybox.') and stamps.get(parent) != now %}
                {% do stamps.update({name: none}) %}
            {% endfor %}
            {% do renewed.append(name) %}
        {% endfor %}
        {% set current = stamps.items() | selectattr(1, 'eq', now) | map('first') | list %}
        update {{ stamp_table() }}
        set fingerprint = if(model in {{ current }}::varchar[], '{{ now }}', null), stamped_at = now(), started_by = null
        where model in {{ renewed }}::varchar[];
        update {{ stamp_table() }} set fingerprint = null where fingerprint <> '{{ now }}' or started_by is not null;
        {{ set_is_stale('exists (from ' ~ stamp_table() ~ ' where result_name is not null and fingerprint is null)') }}
    {% endif %}
{% endmacro %}

{% macro set_is_stale(value) %}
    {% set node = graph.nodes['model.jurybox.run_info'] %}
    {% set found %}
        from duckdb_tables()
        where [database_name, schema_name, table_name] = [{{ sql_text(node.database) }}, {{ sql_text(node.schema) }}, 'run_info']
    {% endset %}
    {% if run_query(found).rows %}
        alter table {{ node.relation_name }} add column if not exists is_stale boolean;
        update {{ node.relation_name }} set is_stale = {{ value }};
    {% endif %}
{% endmacro %}

{#
    A command that only compiles, or a host's run that has nothing to do with the study, leaves the stamps alone.
    `jurybox build` needs none, since it makes a new file and publishes it only when it is whole.
#}
{% macro touches_study() %}
    {% set writes = flags.WHICH in ['build', 'run', 'seed', 'retry'] and not var('jurybox_build', none) %}
    {{ return(writes and (stamped_models(selected_resources) or selected_inputs())) }}
{% endmacro %}

{% macro selected_inputs() %}
    {% set inputs = graph.nodes['model.jurybox.stg_inputs'].depends_on.nodes %}
    {{ return(inputs | select('in', selected_resources) | select('in', graph.nodes) | list) }}
{% endmacro %}

{% macro stamped_models(names) %}
    {% set models = [] %}
    {% for name in names if name.startswith('model.jurybox.') %}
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
