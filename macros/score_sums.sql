{# A score as whole millionths of the range, so that sums of products are exact in any order. #}
{% macro in_millionths(score) -%}
    round(1e6 * ({{ score }} - range_low) / (range_high - range_low))::bigint
{%- endmacro %}

{#
    What jurybox.stats.correlation needs to compare each row of `pairs` (pair_key, key_a, key_b).
    `scores` has `key`, item_key, cluster_key, and x and g in millionths.
#}
{% macro score_pair_sums(pairs, scores, key) -%}
    with clusters as (
        select
            pairs.pair_key,
            count(*) as n,
            {% for name, term in {
                'a': 'a.x', 'b': 'b.x', 'g': 'a.g', 'aa': 'a.x * a.x', 'bb': 'b.x * b.x', 'gg': 'a.g * a.g',
                'ag': 'a.x * a.g', 'bg': 'b.x * a.g'
            }.items() -%}
                sum({{ term }})::double as {{ name }}{{ ',' if not loop.last }}
            {% endfor -%}
        from {{ pairs }} as pairs
        inner join {{ scores }} as a on pairs.key_a = a.{{ key }}
        inner join {{ scores }} as b on pairs.key_b = b.{{ key }} and a.item_key = b.item_key
        -- Leaving out whole groups of clusters is as valid as leaving out clusters, and bounded.
        group by pairs.pair_key, a.cluster_key % 200
    ),

    listed as (
        select
            pair_key,
            sum(n)::bigint as n_items,
            list_sort(list(struct_pack(n, a, b, g, aa, bb, gg, ag, bg))) as sums
        from clusters
        group by all
    )

    select *
    from {{ pairs }}
    left join listed using (pair_key)
{%- endmacro %}

{# The least-squares line of g on x, and their correlation, from the sums n, x, g, xx, gg and xg. #}
{% macro fitted_line() -%}
    coalesce((sum(n) * sum(xg) - sum(x) * sum(g))::double / nullif(sum(n) * sum(xx) - sum(x) * sum(x), 0), 0) as slope,
    coalesce(
        slope * sqrt((sum(n) * sum(xx) - sum(x) * sum(x))::double / nullif(sum(n) * sum(gg) - sum(g) * sum(g), 0)), 0
    ) as correlation,
    sum(x) / sum(n) as mean_x,
    sum(g) / sum(n) as mean_g
{%- endmacro %}

{% macro line_sums() -%}
    count(*) as n, sum(x) as x, sum(g) as g, sum(x * x) as xx, sum(g * g) as gg, sum(x * g) as xg
{%- endmacro %}
