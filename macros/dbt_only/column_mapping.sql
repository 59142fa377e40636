{# From the study's column names to SQL. Only staging and the `items` mart call these. #}

{# The columns that a study key names, whether it holds one, a list or nothing. #}
{% macro study_columns(key) %}
    {% set value = var('study').get(key) or [] %}
    {{ return([value] if value is string else value) }}
{% endmacro %}

{# A raw table's columns as SQL, by their name in lower case. #}
{% macro raw_columns(relation, alias) %}
    {% set columns = {} %}
    {% for column in adapter.get_columns_in_relation(relation) %}
        {% do columns.update({column.name | trim | lower: alias ~ '.' ~ sql_name(column.name)}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{#
    `cells`: for each study key, the SQL of its columns, looked up in `judged` and then `listed`.
    `judged_key` and `listed_key` join the two on the item columns that both have.
#}
{% macro column_mapping() %}
    {% set judged = raw_columns(ref('judgments'), 'judged') %}
    {% set item_file = ref('items') %}
    {% set listed = raw_columns(item_file, 'listed') if var('study').get('items') else {} %}
    {% set cells = {} %}
    {% for key in [
        'item', 'judge', 'factors', 'label', 'correct', 'weight', 'confidence', 'cost',
        'gold', 'cluster', 'signal', 'time', 'slices'
    ] %}
        {% do cells.update({key: []}) %}
        {% for name in study_columns(key) %}
            {% set cell = judged.get(name | trim | lower) or listed.get(name | trim | lower) %}
            {% if judged and not cell %}
                {% do exceptions.raise_compiler_error(
                    "No seed has the column '" ~ name ~ "'. Correct `" ~ key ~ "` in dbt_project.yml."
                ) %}
            {% endif %}
            {% do cells[key].append(cell or 'cast(null as varchar)') %}
        {% endfor %}
    {% endfor %}

    {% set judged_key, listed_key = [], [] %}
    {% for name in study_columns('item') | map('trim') | map('lower') if name in judged and name in listed %}
        {% do judged_key.append(judged[name]) %}
        {% do listed_key.append(listed[name]) %}
    {% endfor %}
    {{ return({
        'cells': cells,
        'judged_key': joined_cells(judged_key),
        'listed_key': joined_cells(listed_key)
    }) }}
{% endmacro %}

{# A slice whose name the marts already use gets a suffix, so that the two never mix. #}
{% macro slice_names() %}
    {% set taken = ['all', 'item_id', 'gold', 'cluster_id', 'difficulty', 'signal'] %}
    {% set names = [] %}
    {% for name in study_columns('slices') | map('trim') %}
        {% do names.append(name ~ '_slice' if name | lower in taken else name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
