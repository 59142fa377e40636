{# True if the topic, a column of `topics`, applies to this study. #}
{% macro applies(topic) -%}
    (select {{ topic }} from {{ ref('jurybox', 'topics') }})
{%- endmacro %}

{# A column of the one row of `catch_terms`. #}
{% macro catch_term(name) -%}
    (select {{ name }} from {{ ref('jurybox', 'catch_terms') }})
{%- endmacro %}

{# What an item may weigh in a cell that gold defines: a sample can miss every heavy item that belongs there. #}
{% macro heaviest_label() -%}
    (select max(label_weight) from {{ ref('jurybox', 'label_weights') }})
{%- endmacro %}
