{#
    The kinds of cluster that jurybox.stats.comparison takes, for each cell.
    `clusters` has the keys, n_items and total. `sums` names columns to add up on the way.
#}
{% macro cluster_kinds(clusters, keys, sums=[]) -%}
    select
        {{ keys | join(', ') }},
        {% for column in sums -%}
            sum({{ column }})::bigint as {{ column }},
        {% endfor -%}
        sum(size * n_alike)::bigint as n_items,
        sum(n_alike)::bigint as n_clusters,
        list_sort(list([size, total, n_alike]::bigint[])) as kinds
    from (
        select
            {{ keys | join(', ') }},
            {% for column in sums -%}
                sum({{ column }}) as {{ column }},
            {% endfor -%}
            n_items as size,
            total,
            count(*) as n_alike
        from {{ clusters }}
        group by all
    )
    group by all
{%- endmacro %}

{# Needs the settings, and `difference` and `p_adjusted` from jurybox.frames.with_difference. #}
{% macro conclusion() -%}
    case
        when p_adjusted < 1 - confidence_level then if(difference.value > 0, 'better', 'worse')
        when difference.low > -min_effect and difference.high < min_effect then 'equivalent'
        else 'undecided'
    end
{%- endmacro %}

{% macro few_clusters_note() -%}
    {{ notes({
        'n_clusters < least(50, n_items)':
            'Too few clusters (under 50) to lean on: the test has little power, and rejects too often if cluster totals are skewed.'
    }) }}
{%- endmacro %}
