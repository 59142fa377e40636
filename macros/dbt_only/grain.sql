{# The columns identify a row: none is null and no combination repeats. #}
{% test grain(model, columns) %}
    select {{ columns | join(', ') }}
    from {{ model }}
    group by all
    having count(*) > 1 {% for column in columns %} or {{ column }} is null {% endfor %}
{% endtest %}

{% test one_row(model, or_none=false) %}
    select count(*) as n_rows
    from {{ model }}
    having count(*) > 1 {% if not or_none %} or count(*) = 0 {% endif %}
{% endtest %}
