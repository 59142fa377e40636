{# From the study's column names to SQL. Only staging and the two wide marts call these. #}

{% macro column_keys() %}
    {{ return([
        'item', 'judge', 'factors', 'label', 'correct', 'weight', 'confidence', 'cost',
        'gold', 'cluster', 'signal', 'time', 'slices', 'show', 'raters', 'order', 'lengths',
        'system', 'label_probability', 'contestants', 'where', 'failed_when', 'latest', 'reasoning',
        'repeat'
    ]) }}
{% endmacro %}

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
    is the people's rows, which `judged` leaves out, and `counted` has both. `steps` and `dated` are
    as in counted_inputs, and `unused` names the judgments' other columns.
    `cells`: for each study key, the SQL of its columns, looked up in `judged` and then `listed`.
    `judged_id` and `listed_id` join the two on the item columns that both have.
#}
{% macro column_mapping() %}
    {% set judgments, items = input('judgments'), input('items') %}
    {% set judged, listed = named_cells(judgments, 'judged'), named_cells(items, 'listed') %}
    {% do judged.update({'(order)': 'judged."(order)"'}) if study_names('contestants') %}
    {% set cells = {} %}
    {% for key in column_keys() %}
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
    {% for key in ['raters', 'failed_when', 'contestants'] if cells[key] | reject('in', judged.values()) | list %}
        {% do exceptions.raise_compiler_error("`" ~ key ~ "` must name a column of the judgments, not of the items.") %}
    {% endfor %}

    {% if execute and cells.contestants and study_names('contestants') | map('lower') | reject('in', listed) | list %}
        {% set keys = row_keys() %}
        {% for name in listed if name not in judged and (name in keys.gold | map('lower') or twin_column(name, keys) in listed) %}
            {% do exceptions.raise_compiler_error(
                "The items' column `" ~ name ~ "` speaks of a slot, but nothing there says which system stood in it. "
                ~ "Add the two columns of `contestants` to the items."
            ) %}
        {% endfor %}
    {% endif %}

    {% set rows = counted_inputs(judgments, items, joined_cells(judged_id), joined_cells(listed_id)) %}
    {% set rating = is_rating(row_keys().raters, judged) %}
    {% set unused = [] %}
    {% for name in judgments.columns if judged[name | trim | lower] not in cells.values() | sum(start=[]) %}
        {% do unused.append(name) %}
    {% endfor %}
    {{ return({
        'judged': '(from ' ~ rows.judged ~ ' where not ' ~ rating ~ ')' if cells.raters else rows.judged,
        'rated': '(from ' ~ rows.judged ~ ' where ' ~ rating ~ ')',
        'counted': rows.judged,
        'listed': rows.listed,
        'steps': rows.steps,
        'dated': rows.dated,
        'unused': unused,
        'cells': cells,
        'judged_id': joined_cells(judged_id),
        'listed_id': joined_cells(listed_id)
    }) }}
{% endmacro %}

{# The study as counted_rows takes it. #}
{% macro row_keys() %}
    {% set keys = {'label': answer_names('label') + answer_names('correct')} %}
    {% for key in column_keys() + ['order_values', 'sides', 'judge_columns'] if key != 'label' %}
        {% do keys.update({key: answer_names(key)}) %}
    {% endfor %}
    {% for key in ['raters', 'where', 'failed_when', 'recode'] %}
        {% do keys.update({key: {}}) %}
        {% for name, values in (study().get(key) or {}).items() %}
            {% do keys[key].update({name | string | trim: as_names('' if values is none else values)}) %}
        {% endfor %}
    {% endfor %}
    {{ return(keys) }}
{% endmacro %}

{#
    The rows that count of the judgments and of the items. `where` and `latest` apply to each file that has
    their column, and an item that loses all its rows in the items file loses its judgments too.
    `steps` has each rule that leaves rows out, with the table before and after, and `dated` those that `latest` reads.
#}
{% macro counted_inputs(judgments, items, judged_id, listed_id) %}
    {% set keys, rows = row_keys(), {'steps': [], 'dated': []} %}
    {% set moment = keys.latest and to_time(clean_text(sql_name(keys.latest[0]))) %}
    {% for alias, table in [('listed', items), ('judged', judgments)] %}
        {% set columns = table.columns + ['_source_file', '_source_row'] %}
        {% set names = table.columns | map('trim') | map('lower') | list %}
        {% set read = read_rows(table.rows, columns, keys) %}
        {% do rows.update({alias: counted_rows(table.rows, columns, keys, moment)}) %}
        {% if keys.where | map('lower') | select('in', names) | list %}
            {% do rows.steps.append(('unwanted_row', table.rows, read)) %}
            {% do rows.update({'has_unwanted_items': true}) if alias == 'listed' %}
        {% endif %}
        {% if keys.latest and keys.latest[0] | lower in names %}
            {% do rows.steps.append(('earlier_row', read, rows[alias])) %}
            {% do rows.dated.append(read) %}
        {% endif %}
    {% endfor %}
    {% if rows.has_unwanted_items %}
        {% set every = read_rows(items.rows, items.columns, dict(keys, where={})) %}
        {% set unwanted = 'select ' ~ listed_id ~ ' as id from ' ~ every ~ ' as listed except select ' ~ listed_id
            ~ ' from ' ~ rows.listed ~ ' as listed' %}
        {% do rows.update({
            'judged': '(from ' ~ rows.judged ~ ' as judged anti join (' ~ unwanted ~ ') as unwanted on ' ~ judged_id ~ ' = unwanted.id)'
        }) %}
    {% endif %}
    {{ return(rows) }}
{% endmacro %}

{# What the files may say of an item, each with the SQL of its columns. Several gold columns are ratings. #}
{% macro item_fields(cells) %}
    {% set has_one_gold = cells.gold | length == 1 %}
    {% set fields = {
        'gold': cells.gold if has_one_gold else [], 'signal': cells.signal, 'time': cells.time,
        'cluster': cells.cluster, 'system': cells.system, 'chance': cells.label_probability
    } %}
    {% for field, numbered in [('slice', cells.slices), ('length', cells.lengths), ('rating', [] if has_one_gold else cells.gold)] %}
        {% for cell in numbered %}
            {% do fields.update({field ~ ' ' ~ loop.index: [cell]}) %}
        {% endfor %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}

{# The columns that `items` has in every study. #}
{% macro item_columns() %}
    {{ return([
        'item_id', 'gold', 'cluster_id', 'difficulty', 'signal', 'is_gold_corrected', 'gold_score', 'label_weight',
        'label_origin', 'is_reviewed', 'replaced_gold', 'replaced_gold_score'
    ]) }}
{% endmacro %}

{# A slice whose name the marts already use gets a suffix, so that the two never mix. #}
{% macro slice_names() %}
    {% set taken = ['all'] + item_columns() %}
    {% set names = [] %}
    {% for name in study_names('slices') %}
        {% do names.append(name ~ '_slice' if name | lower in taken else name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{# The names of the `show` columns in the marts, with a suffix where one is in use there. #}
{% macro shown_names() %}
    {% set taken = slice_names() | map('lower') | list + item_columns() + [
        'suggested_label', 'suspicion_rank', 'is_outvoted', 'suspicion', 'n_votes', 'n_votes_for_suggested',
        'n_votes_for_gold', 'n_conditions_for_suggested'
    ] %}
    {% set names = [] %}
    {% for name in study_names('show') %}
        {% do names.append(name ~ '_shown' if name | lower in taken else name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
