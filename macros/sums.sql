{#
    All that a rate's interval needs from its clusters (jurybox.stats.ClusterSums).
    Aggregates rows that each hold one cluster's n_items and n_correct.
#}
{% macro cluster_sums() -%}
    {
        'n_items': sum(n_items)::bigint,
        'n_correct': sum(n_correct)::bigint,
        'size_squares': sum(n_items * n_items)::bigint,
        'size_by_correct': sum(n_items * n_correct)::bigint,
        'correct_squares': sum(n_correct * n_correct)::bigint
    }
{%- endmacro %}

{# A sum of doubles changes with the order in which threads finish; a sum of decimals does not. #}
{% macro exact_sum(fraction) -%}
    sum(({{ fraction }})::decimal(18, 15))
{%- endmacro %}
