{# True if the topic, a column of `topics`, applies to this study. #}
{% macro applies(topic) -%}
    (select {{ topic }} from {{ ref('jurybox', 'topics') }})
{%- endmacro %}
