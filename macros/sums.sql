{#
    All that a rate's interval needs from its clusters (jurybox.stats.ClusterSums).
    Aggregates rows that each hold one cluster's n_items and n_correct, which may be `fractional`.
#}
{% macro cluster_sums(fractional=false) -%}
    {%- set correct = 'n_correct::decimal(18, 9)' if fractional else 'n_correct' -%}
    {%- set type = 'double' if fractional else 'bigint' -%}
    {
        'n_items': sum(n_items)::bigint,
        'n_correct': sum(n_correct)::{{ type }},
        'size_squares': sum(n_items * n_items)::bigint,
        'size_by_correct': sum(n_items * {{ correct }})::{{ type }},
        'correct_squares': sum({{ '(n_correct::double ** 2)::decimal(30, 9)' if fractional else 'n_correct * n_correct' }})::{{ type }}
    }
{%- endmacro %}

{# A sum of doubles changes with the order in which threads finish; a sum of decimals does not. #}
{% macro exact_sum(fraction) -%}
    sum(({{ fraction }})::decimal(18, 15))
{%- endmacro %}
