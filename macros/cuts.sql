{# With `pass_at`, whether it is the passes that are to be caught. #}
{% macro flags_high_scores(scale) -%}
    exists (from {{ scale }} where label_form = 'pass' and {{ is_to_catch('label_position') }})
{%- endmacro %}

{# Numeric scores choose the policy by their correlation, unless there are labels to catch. #}
{% macro scores_decide() -%}
    ({{ applies('score_choices') }} and not {{ catch_term('is_catching') }})
{%- endmacro %}
