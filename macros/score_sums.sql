{# A score as whole millionths of the range, so that sums of products are exact in any order. #}
{% macro in_millionths(score) -%}
    round(1e6 * ({{ score }} - range_low) / (range_high - range_low))::bigint
{%- endmacro %}

{# A label's weight as a whole number, for the same reason. #}
{% macro whole_weight() -%}
    (label_weight * 65536)::hugeint
{%- endmacro %}

{#
    What jurybox.stats.correlation needs to compare each row of `pairs` (pair_key, key_a, key_b).
    `scores` has `key`, item_key, cluster_key, the whole weight w, and x and g in millionths.
#}
{% macro score_pair_sums(pairs, scores, key) -%}
    with clusters as (
        select
            pairs.pair_key,
            count(*) as n_items,
            {% for name, term in {
                'n': '1', 'a': 'a.x', 'b': 'b.x', 'g': 'a.g', 'aa': 'a.x * a.x', 'bb': 'b.x * b.x',
                'gg': 'a.g * a.g', 'ag': 'a.x * a.g', 'bg': 'b.x * a.g'
            }.items() -%}
                sum(a.w * ({{ term }}))::double as {{ name }}{{ ',' if not loop.last }}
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
            sum(n_items)::bigint as n_items,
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
    sum(w) as n, sum(w * x) as x, sum(w * g) as g, sum(w * x * x) as xx, sum(w * g * g) as gg, sum(w * x * g) as xg
{%- endmacro %}

{# Pearson's correlation under label_weight, over the rows that have both values. Null if one never varies. #}
{% macro weighted_correlation(x, y) -%}
    {%- set mean = 'weighted_avg(if(' ~ x ~ ' + ' ~ y ~ ' is null, null, {}), label_weight)' -%}
    {%- set covariance = '(' ~ mean.format('{0} * {1}') ~ ' - ' ~ mean.format('{0}') ~ ' * ' ~ mean.format('{1}') ~ ')' -%}
    {{ covariance.format(x, y) }}
    / sqrt(nullif(greatest(round({{ covariance.format(x, x) }}, 9), 0) * greatest(round({{ covariance.format(y, y) }}, 9), 0), 0))
{%- endmacro %}
