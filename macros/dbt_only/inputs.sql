{#
    The three ways in. `key` is judgments, items or gold_corrections, and its names are files that
    `jurybox build` has loaded, seeds of this project, or models, seeds and sources of a host.
    `jurybox build` alone has a fourth input, left_out, and has lengthened wide files already.
#}

{# `rows` is SQL for the input, with _source_file, _source_row and _source_sha256. `columns` are its others. #}
{% macro input(key) %}
    {% set parts = input_parts(key) %}
    {% if not execute %}
        {{ return({'rows': 'unparsed', 'columns': []}) }}
    {% endif %}
    {% set queries, columns = [], {} %}
    {% for part in parts %}
        {% set found = columns_of(part) %}
        {% set own = found | rejectattr('name', 'in', ['_source_file', '_source_row', '_source_sha256']) | list %}
        {% for column in own %}
            {% do columns.setdefault(column.name | lower, column.name) %}
        {% endfor %}
        {% set kept = ' where _source_row not in (' ~ part.skipped | join(', ') ~ ')' if part.skipped else '' %}
        {% do queries.append(as_text(part, own) if part.is_typed else 'from ' ~ part.relation ~ kept) %}
    {% endfor %}
    {% set nothing = "select '' as _source_file, 0 as _source_row, '' as _source_sha256 limit 0" %}
    {% set table = {
        'rows': '(' ~ (queries | join(' union all by name ') or nothing) ~ ')', 'columns': columns.values() | list
    } %}
    {% set is_wide = key == 'judgments' and study_names('judge_columns') and not parts[0].is_long %}
    {{ return(long_input(table) if is_wide else table) }}
{% endmacro %}

{# dbt also compiles models whose inputs are not built yet. Those are taken to have the columns that the study names. #}
{% macro columns_of(part) %}
    {% if flags.WHICH not in ['compile', 'generate'] or part.relation is string or adapter.get_columns_in_relation(part.relation) %}
        {{ return(adapter.get_column_schema_from_query('from ' ~ part.relation ~ ' limit 0')) }}
    {% endif %}
    {% set names = [] %}
    {% for named_by in column_keys() + ['judge_columns'] %}
        {% do names.extend(study_names(named_by)) %}
    {% endfor %}
    {% set columns = [] %}
    {% for name in names | unique if name != '(order)' %}
        {% do columns.append({'name': name, 'dtype': 'VARCHAR'}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{% macro input_parts(key) %}
    {% if var('jurybox_loaded_inputs', false) %}
        {{ return([{'relation': 'raw.' ~ key, 'is_long': true}]) }}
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
    {{ return({'relation': relation, 'name': name, 'is_seed': true, 'skipped': rows_to_skip(key, name)}) }}
{% endmacro %}

{# The numbers that `skip_rows` gives for one input. The model `settings` checks the key. #}
{% macro rows_to_skip(key, name) %}
    {% set given = study().get('skip_rows') %}
    {% set places = given if given is mapping else {'judgments': given} %}
    {{ return(as_names(places.get(name, places.get(key)) or []) | map('int') | list) }}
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
    {% if execute and rows_to_skip(key, name) %}
        {% do exceptions.raise_compiler_error(
            "`skip_rows` numbers rows of " ~ name ~ ", but a table's rows have no fixed order. "
            ~ "Leave them out with a `where` in a model of your own, and remove `skip_rows`."
        ) %}
    {% endif %}
    {{ return({'relation': relation, 'name': name, 'is_typed': true}) }}
{% endmacro %}

{# A host's typed columns, spelled as in a file. #}
{% macro as_text(part, columns) %}
    select
        {% for column in columns -%}
            {{ spelled(sql_name(column.name), column.dtype | upper) }} as {{ sql_name(column.name) }},
        {% endfor -%}
        {{ sql_text(part.name) }} as _source_file,
        row_number() over () as _source_row,
        null::varchar as _source_sha256
    from {{ part.relation }}
{% endmacro %}

{# An input with a column for each judge, given a row for each instead. #}
{% macro long_input(table) %}
    {% set judges, made = study_names('judge_columns'), answer_names('judge') + answer_names('label') + answer_names('correct') %}
    {% set kept, own_names, columns = [], {}, [] %}
    {% for name in table.columns %}
        {% do own_names.update({name | trim | lower: name}) %}
        {% do kept.append(name) if name | trim | lower not in made | map('lower') %}
    {% endfor %}
    {% for name in judges %}
        {% do columns.append(own_names.get(name | lower) or missing_column(name, 'judge_columns')) %}
    {% endfor %}
    {% set optional = judges if study().get('skip_blanks') | string | lower in ['true', 'yes'] else [] %}
    {{ return({'rows': '(' ~ lengthened(table.rows, kept, made, judges, columns, optional) ~ ')', 'columns': kept + made}) }}
{% endmacro %}
