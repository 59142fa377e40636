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
        list_sort(list({ 'size': size, 'total': total, 'n_alike': n_alike })) as kinds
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

{#
    Each row of `pairs` (pair_key, key_a, key_b) with its 2 by 2 table and kinds of cluster, which are
    null if the sides share no item. `outcomes` has `key`, item_key, cluster_key and is_correct.
#}
{% macro pair_counts(pairs, outcomes, key) -%}
    with clusters as (
        select
            pairs.pair_key,
            a.cluster_key,
            count(*) as n_items,
            count(*) filter (a.is_correct and b.is_correct) as both_right,
            count(*) filter (a.is_correct and not b.is_correct) as only_a,
            count(*) filter (b.is_correct and not a.is_correct) as only_b,
            only_b - only_a as total
        from {{ pairs }} as pairs
        inner join {{ outcomes }} as a on pairs.key_a = a.{{ key }}
        inner join {{ outcomes }} as b on pairs.key_b = b.{{ key }} and a.item_key = b.item_key
        group by pairs.pair_key, a.cluster_key
    ),

    counts as (
        {{ cluster_kinds('clusters', ['pair_key'], sums=['both_right', 'only_a', 'only_b']) }}
    )

    select *
    from {{ pairs }}
    left join counts using (pair_key)
    order by pair_key
{%- endmacro %}

{# Needs the settings, and `difference` and `p_adjusted` from jurybox.engine.frames.with_difference. #}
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
