{#
    The three ways in. `key` is judgments, items or gold_corrections, and its names are files that
    `jurybox build` has loaded, seeds of this project, or models, seeds and sources of a host.
#}

{# `rows` is SQL for the input, with _source_file, _source_row and _source_sha256. `columns` are its others. #}
{% macro input(key) %}
    {% set parts = input_parts(key) %}
    {% if not execute %}
        {{ return({'rows': 'unparsed', 'columns': []}) }}
    {% endif %}
    {% set queries, columns = [], {} %}
    {% for part in parts %}
        {% set found = adapter.get_column_schema_from_query('from ' ~ part.relation ~ ' limit 0') %}
        {% set own = found | rejectattr('name', 'in', ['_source_file', '_source_row', '_source_sha256']) | list %}
        {% for column in own %}
            {% do columns.setdefault(column.name | lower, column.name) %}
        {% endfor %}
        {% do queries.append(as_text(part, own) if part.is_typed else 'from ' ~ part.relation) %}
    {% endfor %}
    {% set nothing = "select '' as _source_file, 0 as _source_row, '' as _source_sha256 limit 0" %}
    {% set table = {
        'rows': '(' ~ (queries | join(' union all by name ') or nothing) ~ ')', 'columns': columns.values() | list
    } %}
    {% set is_wide = key == 'judgments' and study_names('judge_columns') and not var('jurybox_loaded_inputs', false) %}
    {{ return(lengthened(table) if is_wide else table) }}
{% endmacro %}

{% macro input_parts(key) %}
    {% if var('jurybox_loaded_inputs', false) %}
        {{ return([{'relation': 'raw.' ~ key}]) }}
    {% endif %}
    {% if execute %}
        {% do check_vars() %}
    {% endif %}
    {% set parts = [] %}
    {% for name in study_names(key) %}
        {% do parts.append(seed_part(key, name) if is_own_project() else host_part(key, name)) %}
    {% endfor %}
    {# Corrections in their own seed apply without being named. No ref can be optional, so the file is read. #}
    {% set corrections = execute and graph.nodes.get('seed.jurybox.gold_corrections') %}
    {% if key == 'gold_corrections' and not parts and corrections %}
        {% do parts.append({'relation': '(' ~ seed_rows(corrections) ~ ')'}) %}
    {% endif %}
    {{ return(parts) }}
{% endmacro %}

{% macro seed_part(key, name) %}
    {% set path = name | replace('\\', '/') | replace('./', '') %}
    {% set seed = modules.re.fullmatch('(seeds/(?:.*/)?)?([^/.]+)(?:[.][cC][sS][vV])?', path) %}
    {% set relation = seed and ref('jurybox', seed[2]) %}
    {% set node = execute and seed and graph.nodes.get('seed.jurybox.' ~ seed[2]) %}
    {% if execute and not (node and (node.original_file_path | replace('\\', '/')).startswith(seed[1] ~ seed[2] if seed[1] else '')) %}
        {% do exceptions.raise_compiler_error(
            "The study's `" ~ key ~ "` names " ~ name ~ ", which is not a CSV file in seeds/. "
            ~ "Put the file there and name it as seeds/NAME.csv, or use `jurybox build`."
        ) %}
    {% endif %}
    {{ return({'relation': relation}) }}
{% endmacro %}

{% macro host_part(key, name) %}
    {% set is_file = '/' in name or name.lower().endswith(('.csv', '.parquet')) %}
    {% set relation = none if is_file else source(*name.split('.', 1)) if '.' in name else ref(name) %}
    {% if execute and (is_file or relation.is_cte) %}
        {% do exceptions.raise_compiler_error(
            "The study's `" ~ key ~ "` is " ~ name ~ ", but in a package it must name a table or view: a model, "
            ~ "a seed or source_name.table. Set it under vars: {jurybox: {study: {...}}} in your dbt_project.yml."
        ) %}
    {% endif %}
    {{ return({'relation': relation, 'name': name, 'is_typed': true}) }}
{% endmacro %}

{# A host's typed columns, spelled as in a file: the id 7 stays 7 in a column of doubles or decimals. #}
{% macro as_text(part, columns) %}
    select
        {% for column in columns -%}
            {%- set text = sql_name(column.name) ~ '::varchar' -%}
            {%- set is_fractional = (column.dtype | upper).startswith(('DOUBLE', 'FLOAT', 'DECIMAL')) -%}
            {{ "regexp_replace(" ~ text ~ ", '[.]0+$', '')" if is_fractional else text }} as {{ sql_name(column.name) }},
        {% endfor -%}
        {{ sql_text(part.name) }} as _source_file,
        row_number() over () as _source_row,
        null::varchar as _source_sha256
    from {{ part.relation }}
{% endmacro %}

{# A table with a column for each judge, given a row for each instead. #}
{% macro lengthened(table) %}
    {% set judge = sql_name(answer_names('judge')[0]) %}
    {% set answer = sql_name((answer_names('label') or answer_names('correct'))[0]) %}
    {% set cells = named_cells(table, 'wide') %}
    {% set made = (answer_names('judge') + answer_names('label') + answer_names('correct')) | map('lower') | list %}
    {% set kept = [] %}
    {% for column in table.columns if column | trim | lower not in made %}
        {% do kept.append(column) %}
    {% endfor %}
    {% set rows -%}
        ({% for name in study_names('judge_columns') %}
            {% set cell = cells.get(name | lower) or missing_column(name, 'judge_columns') %}
            {{ 'union all' if not loop.first }}
            select
                {% for column in kept %}{{ sql_name(column) }}, {% endfor %}_source_file, _source_row, _source_sha256,
                {{ sql_text(name) }} as {{ judge }},
                {{ cell }} as {{ answer }}
            from {{ table.rows }} as wide
            {% if study().get('skip_blanks') | string | lower in ['true', 'yes'] %}
                where {{ clean_text(cell) }} is not null
            {% endif %}
        {% endfor %})
    {%- endset %}
    {{ return({'rows': rows, 'columns': kept + made}) }}
{% endmacro %}
