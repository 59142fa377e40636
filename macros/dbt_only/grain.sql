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

{#
    A `dbt build` that leaves out the two tests above gets them here, in one go. `jurybox build` does
    so, since dbt spends more on a test than its SQL takes.
#}
{% macro check_grains(results) %}
    {% if execute and flags.WHICH == 'build' and is_own_project() and not is_dry_run() %}
        {% set built = results | selectattr('status', 'eq', 'success') | map(attribute='node.unique_id') | list %}
        {% for name, test in graph.nodes.items() if test.get('attached_node') in built and name not in selected_resources %}
            {% set options = dict(test.test_metadata.kwargs, model=graph.nodes[test.attached_node].relation_name) %}
            {% set rows = {'grain': test_grain, 'one_row': test_one_row}.get(test.test_metadata.name) %}
            {% if rows %}
                select if(count(*) > 0, error('The test {{ test.name }} failed.'), null) from ({{ rows(**options) }});
            {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}
