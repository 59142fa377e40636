{# The weight of the labels for which `condition` holds. A sum of weights is exact in any order. #}
{% macro weight_of(condition='true') -%}
    sum(if({{ condition }}, label_weight, 0))
{%- endmacro %}

{# The weighted share of the rows, or of those `among` them, for which `condition` holds. #}
{% macro share_of(condition, among='true') -%}
    ({{ weight_of('(' ~ condition ~ ') and (' ~ among ~ ')') }} / nullif({{ weight_of(among) }}, 0))
{%- endmacro %}

{# What cluster_sums needs of one cluster's items. #}
{% macro cluster_counts(is_correct='is_correct') -%}
    count(*) as n_items,
    count(*) filter ({{ is_correct }}) as n_correct,
    sum(label_weight) as weight_total,
    {{ weight_of(is_correct) }} as weight_correct,
    max(label_weight) as heaviest
{%- endmacro %}

{#
    The plain counts, and under `weighted` all that a rate's interval needs (jurybox.stats.ClusterSums).
    Aggregates rows of cluster_counts, whose n_correct and weight_correct may be `fractional`.
    `unseen` is the weight that an item may have if the sample has missed its kind.
#}
{% macro cluster_sums(fractional=false, unseen='0') -%}
    {
        'n_items': sum(n_items)::bigint,
        'n_correct': sum(n_correct)::{{ 'double' if fractional else 'bigint' }},
        'weighted': {
            'n_items': sum(weight_total)::double,
            'n_correct': sum(weight_correct)::double,
            {%- for name, product in [
                ('size_squares', 'weight_total::double * weight_total'),
                ('size_by_correct', 'weight_total::double * weight_correct'),
                ('correct_squares', 'weight_correct::double * weight_correct'),
            ] %}
            '{{ name }}': sum({{ '(' ~ product ~ ')::decimal(30, 9)' if fractional else summable(product) }})::double,
            {%- endfor %}
            'heaviest': {{ uneven('greatest(max(heaviest), ' ~ unseen ~ ')', 'sum(weight_total)', 'sum(n_items)') }}
        }
    }
{%- endmacro %}

{# The heaviest weight, or 0 to say that every weight is 1. #}
{% macro uneven(heaviest, weight_total, n_items) -%}
    if({{ heaviest }} = 1 and {{ weight_total }} = {{ n_items }}, 0, {{ heaviest }})::double
{%- endmacro %}

{# A product of weights, rounded as weights are so that sums of it are exact too. #}
{% macro summable(product) -%}
    round(65536 * ({{ product }})) / 65536
{%- endmacro %}

{# A sum of doubles changes with the order in which threads finish; a sum of decimals does not. #}
{% macro exact_sum(fraction) -%}
    sum(({{ fraction }})::decimal(18, 15))
{%- endmacro %}
