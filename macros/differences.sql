{#
    The kinds of cluster that jurybox.stats.paired_difference takes, for each cell. `clusters` has the
    keys, n_items, right_a and right_b. `sums` names columns to add up on the way.
#}
{% macro cluster_kinds(clusters, keys, sums=[]) -%}
    select
        {{ keys | join(', ') }},
        {% for column in sums -%}
            sum({{ column }})::bigint as {{ column }},
        {% endfor -%}
        sum(size * n_alike)::bigint as n_items,
        sum(n_alike)::bigint as n_clusters,
        max(size) as n_in_largest_cluster,
        list_sort(list({ 'size': size, 'right_a': right_a, 'right_b': right_b, 'n_alike': n_alike })) as kinds
    from (
        select
            {{ keys | join(', ') }},
            {% for column in sums -%}
                sum({{ column }}) as {{ column }},
            {% endfor -%}
            n_items as size,
            right_a,
            right_b,
            count(*) as n_alike
        from {{ clusters }}
        group by all
    )
    group by all
{%- endmacro %}

{#
    Each row of `pairs` (pair_key, family, key_a, key_b) with its 2 by 2 table and kinds of cluster, which are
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
            both_right + only_a as right_a,
            both_right + only_b as right_b
        from {{ pairs }} as pairs
        inner join {{ outcomes }} as a on pairs.key_a = a.{{ key }}
        inner join {{ outcomes }} as b on pairs.key_b = b.{{ key }} and a.item_key = b.item_key
        group by pairs.pair_key, a.cluster_key
    ),

    counts as (
        {{ cluster_kinds('clusters', ['pair_key'], sums=['both_right', 'only_a', 'only_b']) }}
    )

    select
        *,
        count(n_items) over (partition by family) as n_in_family
    from {{ pairs }}
    left join counts using (pair_key)
    order by pair_key
{%- endmacro %}

{#
    Each contrast's kinds of cluster for each decider, and each value of the columns in `keys`.
    `outcomes` is as the model, with those columns. Side b is the conditions that the contrast adds.
#}
{% macro contrast_kinds(contrast_deciders, outcomes, keys=[]) -%}
    {%- set keys = ['contrast_key', 'first_key'] + keys -%}
    -- An item counts only if it was answered under every condition of the contrast.
    with items as (
        select
            {{ keys | join(', ') }},
            cluster_key,
            count(*) filter (is_correct and sign < 0)::integer as right_a,
            count(*) filter (is_correct and sign > 0)::integer as right_b
        from {{ contrast_deciders }}
        inner join {{ outcomes }} using (decider_key)
        group by {{ keys | join(', ') }}, item_key, cluster_key
        having count(*) = min(n_terms)
    ),

    clusters as (
        select
            {{ keys | join(', ') }},
            cluster_key,
            count(*) as n_items,
            sum(right_a)::integer as right_a,
            sum(right_b)::integer as right_b
        from items
        group by all
    )

    {{ cluster_kinds('clusters', keys) }}
{%- endmacro %}

{# These need the settings, and `difference` and `p_adjusted` from jurybox.engine.frames.with_difference. #}
{% macro conclusion() -%}
    case
        when p_adjusted < 1 - confidence_level and difference.low > 0 then 'better'
        when p_adjusted < 1 - confidence_level and difference.high < 0 then 'worse'
        when difference.largest_gap < min_effect then 'equivalent'
        else 'undecided'
    end
{%- endmacro %}

{% macro cluster_notes() -%}
    nullif(concat_ws(
        ' ',
        if(n_clusters < n_items and difference.effective_clusters < 50, format(
            'Too few clusters to lean on: they are worth {:.0f} of equal size, so the test has little power.',
            difference.effective_clusters
        ), null),
        if(n_clusters < n_items and 3 * n_in_largest_cluster > n_items, format(
            'One cluster holds {:,} of {:,} items.', n_in_largest_cluster, n_items
        ), null),
        {{ notes({
            conclusion() ~ " = 'undecided' and greatest(-difference.low, difference.high) < min_effect":
                'Not equivalent yet: one more cluster on which the sides differ could take the gap past min_effect.'
        }) }}
    ), '')
{%- endmacro %}
