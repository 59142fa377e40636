{#
    These run in jurybox's own project only. dbt gives a test its model by a bare name, which in a
    host can be the host's model of that name.
#}

{# The columns identify a row: none is null, unless `or_null`, and no combination repeats. #}
{% test grain(model, columns, or_null=false) %}
    {{ config(enabled=project_name == 'jurybox') }}
    select {{ columns | join(', ') }}
    from {{ model }}
    group by all
    having count(*) > 1 {% for column in columns if not or_null %} or {{ column }} is null {% endfor %}
{% endtest %}

{% test one_row(model, or_none=false) %}
    {{ config(enabled=project_name == 'jurybox') }}
    select count(*) as n_rows
    from {{ model }}
    having count(*) > 1 {% if not or_none %} or count(*) = 0 {% endif %}
{% endtest %}

{# `jurybox build` runs the two tests above in one go, since dbt spends more on a test than its SQL takes. #}
{% macro check_grains(results) %}
    {% if execute and var('jurybox_loaded_inputs', false) %}
        {% set built = results | selectattr('status', 'eq', 'success') | map(attribute='node.unique_id') | list %}
        {% for test in graph.nodes.values() if test.get('test_metadata') and test.attached_node in built %}
            {% set options = dict(test.test_metadata.kwargs, model=graph.nodes[test.attached_node].relation_name) %}
            {% set rows = {'grain': test_grain, 'one_row': test_one_row}[test.test_metadata.name](**options) %}
            select if(count(*) > 0, error('The test {{ test.name }} failed.'), null) from ({{ rows }});
        {% endfor %}
    {% endif %}
{% endmacro %}
