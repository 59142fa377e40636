{#
    The kinds of cluster that jurybox.stats.paired_difference takes, for each cell. `clusters` has the
    keys, n_items, and in weights size, right_a, right_b and heaviest. `sums` names counts to add up on the way,
    and `shares` weights to give as a share of all. `unseen` is as in cluster_sums.
#}
{% macro cluster_kinds(clusters, keys, sums=[], shares=[], unseen='0') -%}
    select
        {{ keys | join(', ') }},
        {% for column in sums -%}
            sum({{ column }})::bigint as {{ column }},
        {% endfor -%}
        {% for column in shares -%}
            sum({{ column }}) / sum(size * n_alike) as {{ column }},
        {% endfor -%}
        sum(n_each * n_alike)::bigint as n_items,
        sum(n_alike)::bigint as n_clusters,
        max(n_each) as n_in_largest_cluster,
        sum(size * n_alike) as weight_total,
        {{ uneven('greatest(max(heaviest), ' ~ unseen ~ ')', 'sum(size * n_alike)', 'sum(n_each * n_alike)') }} as heaviest,
        list_sort(list({ 'size': size, 'right_a': right_a, 'right_b': right_b, 'n_alike': n_alike })) as kinds
    from (
        select
            {{ keys | join(', ') }},
            {% for column in sums + shares -%}
                sum({{ column }}) as {{ column }},
            {% endfor -%}
            n_items as n_each,
            size,
            right_a,
            right_b,
            max(heaviest) as heaviest,
            count(*) as n_alike
        from {{ clusters }}
        group by all
    )
    group by {{ keys | join(', ') }}
{%- endmacro %}

{#
    Each row of `pairs` (pair_key, family, key_a, key_b) with its 2 by 2 table and kinds of cluster, which are
    null if the sides share no item. `outcomes` has `key`, item_key, cluster_key, label_weight and is_correct.
#}
{% macro pair_counts(pairs, outcomes, key, unseen='0') -%}
    with clusters as (
        select
            pairs.pair_key,
            a.cluster_key,
            count(*) as n_items,
            count(*) filter (a.is_correct and b.is_correct) as both_right,
            count(*) filter (a.is_correct and not b.is_correct) as only_a,
            count(*) filter (b.is_correct and not a.is_correct) as only_b,
            sum(label_weight) as size,
            max(label_weight) as heaviest,
            {{ weight_of('a.is_correct') }} as right_a,
            {{ weight_of('b.is_correct') }} as right_b,
            right_a as accuracy_a,
            right_b as accuracy_b,
            {{ weight_of('a.is_correct <> b.is_correct') }} as discordance
        from {{ pairs }} as pairs
        inner join {{ outcomes }} as a on pairs.key_a = a.{{ key }}
        inner join (select {{ key }}, item_key, is_correct from {{ outcomes }}) as b
            on pairs.key_b = b.{{ key }} and a.item_key = b.item_key
        group by pairs.pair_key, a.cluster_key
    ),

    counts as (
        {{ cluster_kinds(
            'clusters', ['pair_key'], ['both_right', 'only_a', 'only_b'], ['accuracy_a', 'accuracy_b', 'discordance'], unseen
        ) }}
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
{% macro contrast_kinds(contrast_deciders, outcomes, keys=[], unseen='0') -%}
    {%- set keys = ['contrast_key', 'first_key'] + keys -%}
    -- An item counts only if it was answered under every condition of the contrast.
    with items as (
        select
            {{ keys | join(', ') }},
            cluster_key,
            label_weight,
            count(*) filter (is_correct and sign < 0)::integer as right_a,
            count(*) filter (is_correct and sign > 0)::integer as right_b
        from {{ contrast_deciders }}
        inner join {{ outcomes }} using (decider_key)
        group by {{ keys | join(', ') }}, item_key, cluster_key, label_weight
        having count(*) = min(n_terms)
    ),

    clusters as (
        select
            {{ keys | join(', ') }},
            cluster_key,
            count(*) as n_items,
            sum(label_weight) as size,
            max(label_weight) as heaviest,
            sum(label_weight * right_a) as right_a,
            sum(label_weight * right_b) as right_b
        from items
        group by all
    )

    {{ cluster_kinds('clusters', keys, unseen=unseen) }}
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
