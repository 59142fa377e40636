{#
    What an answer or a gold is worth under a row of `measures`: its number, or 1 for a pass and 0 for a fail.
    In a win rate a tie is half a win.
#}
{% macro measured(number, label_position) -%}
    case
        when measure = 'mean' then {{ number }}
        when list_contains(tie_positions, {{ label_position }}) then 0.5
        else list_contains(pass_positions, {{ label_position }})::integer
    end
{%- endmacro %}

{# The same for a row of stg_judgments. A judge that picks each side of a pair once gives half a win. #}
{% macro measured_answer() -%}
    if(label_position = {{ split_position() }}, 0.5, {{ measured('number', 'label_position') }})
{%- endmacro %}

{# A weighted mean of the values that are not null. It adds decimals, so the order of the rows cannot change it. #}
{% macro steady_mean(value, weight='1') -%}
    sum(({{ value }} * {{ weight }})::decimal(36, 12))::double
    / nullif(sum(({{ weight }})::decimal(36, 12)) filter ({{ value }} is not null), 0)::double
{%- endmacro %}

{# The sixth of the clusters whose predictions are fitted on the other five. Unlike `folds`, it covers unlabelled items. #}
{% macro system_fold() -%}
    (md5_number_lower(random_seed || ' cluster ' || cluster_id) % 6)::integer
{%- endmacro %}
