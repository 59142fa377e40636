{# From the study's column names to SQL. Only staging and the two wide marts call these. #}

{# As study_names, with the names that a wide table's judges and answers get when it is lengthened. #}
{% macro answer_names(key) %}
    {% set is_made = study_names('judge_columns') and (key == 'judge' or (key == 'label' and not study_names('correct'))) %}
    {{ return(study_names(key) or (['(' ~ key ~ ')'] if is_made else [])) }}
{% endmacro %}

{# An input's columns as SQL, by their name in lower case. #}
{% macro named_cells(table, alias) %}
    {% set cells = {} %}
    {% for name in table.columns %}
        {% do cells.update({name | trim | lower: alias ~ '.' ~ sql_name(name)}) %}
    {% endfor %}
    {{ return(cells) }}
{% endmacro %}

{% macro missing_column(name, key) %}
    {% do exceptions.raise_compiler_error(
        (study_names('judgments') + study_names('items')) | join(' and ') ~ ": there is no column `" ~ name
        ~ "`. Correct `" ~ key ~ "` in the `study` var."
    ) %}
{% endmacro %}

{#
    `judged` and `listed` are the judgments and the items, to be read under those aliases. `rated`
    is the people's rows, which `judged` leaves out, under the same alias.
    `cells`: for each study key, the SQL of its columns, looked up in `judged` and then `listed`.
    `judged_id` and `listed_id` join the two on the item columns that both have.
#}
{% macro column_mapping() %}
    {% set judgments, items = input('judgments'), input('items') %}
    {% set judged, listed = named_cells(judgments, 'judged'), named_cells(items, 'listed') %}
    {% set cells = {} %}
    {% for key in [
        'item', 'judge', 'factors', 'label', 'correct', 'weight', 'confidence', 'cost',
        'gold', 'cluster', 'signal', 'time', 'slices', 'show', 'raters', 'order', 'lengths',
        'system', 'label_probability'
    ] %}
        {% do cells.update({key: []}) %}
        {% for name in answer_names(key) if execute %}
            {% do cells[key].append(judged.get(name | lower) or listed.get(name | lower) or missing_column(name, key)) %}
        {% endfor %}
    {% endfor %}

    {% set judged_id, listed_id = [], [] %}
    {% for name in study_names('item') | map('lower') if name in judged and name in listed %}
        {% do judged_id.append(judged[name]) %}
        {% do listed_id.append(listed[name]) %}
    {% endfor %}
    {% set marks = [] %}
    {% for cell, values in zip(cells.raters, (study().get('raters') or {}).values()) %}
        {% set forms = [] %}
        {% for value in as_names(values) %}
            {% do forms.append(level_form(sql_text(value))) %}
        {% endfor %}
        {% do marks.append(level_form(clean_text(cell)) ~ ' in (' ~ forms | join(', ') ~ ')') %}
        {% if not cell.startswith('judged.') %}
            {% do exceptions.raise_compiler_error("`raters` must name a column of the judgments, not of the items.") %}
        {% endif %}
    {% endfor %}
    {% set rows = '(from ' ~ judgments.rows ~ ' as judged where coalesce(' ~ (marks | join(' and ') or 'false') ~ ', false)' %}
    {{ return({
        'judged': rows ~ ' = false)' if marks else judgments.rows,
        'rated': rows ~ ')',
        'listed': items.rows,
        'cells': cells,
        'judged_id': joined_cells(judged_id),
        'listed_id': joined_cells(listed_id)
    }) }}
{% endmacro %}

{# A slice whose name the marts already use gets a suffix, so that the two never mix. #}
{% macro slice_names() %}
    {% set taken = ['all', 'item_id', 'gold', 'cluster_id', 'difficulty', 'signal', 'is_gold_corrected', 'gold_score'] %}
    {% set names = [] %}
    {% for name in study_names('slices') %}
        {% do names.append(name ~ '_slice' if name | lower in taken else name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{# The names of the `show` columns in the marts, with a suffix where one is in use there. #}
{% macro shown_names() %}
    {% set taken = slice_names() | map('lower') | list + [
        'item_id', 'gold', 'cluster_id', 'difficulty', 'signal', 'is_gold_corrected', 'suggested_label',
        'suspicion_rank', 'is_outvoted', 'suspicion', 'n_votes', 'n_votes_for_suggested', 'n_votes_for_gold',
        'n_conditions_for_suggested', 'gold_score'
    ] %}
    {% set names = [] %}
    {% for name in study_names('show') %}
        {% do names.append(name ~ '_shown' if name | lower in taken else name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
