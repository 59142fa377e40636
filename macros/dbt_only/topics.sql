{# True if the topic, a column of `topics`, applies to this study. #}
{% macro applies(topic) -%}
    (select {{ topic }} from {{ ref('jurybox', 'topics') }})
{%- endmacro %}

{# A column of the one row of `catch_terms`. #}
{% macro catch_term(name) -%}
    (select {{ name }} from {{ ref('jurybox', 'catch_terms') }})
{%- endmacro %}

{% macro is_split() -%}
    (select is_split from {{ ref('jurybox', 'judge_overlap') }})
{%- endmacro %}

{# A judge or policy stands for the study if it saw half of `most` items, or a tenth where judges split them. #}
{% macro saw_enough(seen, most, column=none) -%}
    if({{ column or is_split() }}, 10, 2) * {{ seen }} >= {{ most }}
{%- endmacro %}

{# What an item may weigh in a cell that gold defines: a sample can miss every heavy item that belongs there. #}
{% macro heaviest_label() -%}
    (select max(label_weight) from {{ ref('jurybox', 'label_weights') }})
{%- endmacro %}
