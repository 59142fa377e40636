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
