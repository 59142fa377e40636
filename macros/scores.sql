{# The number of whole 1/`parts` in a score. The nudge keeps 0.57 * 100 from flooring to 56. #}
{% macro score_step(score, parts) -%}
    cast(floor({{ score }} * {{ parts }} + 0.000000001) as integer)
{%- endmacro %}

{# With the same nudge, for a score that is a threshold but for rounding. #}
{% macro reaches(score, threshold) -%}
    {{ score }} + 0.00000000001 >= {{ threshold }}
{%- endmacro %}

{# Tenths, from 0 to 9, with 1 in the last. #}
{% macro score_bucket(score) -%}
    least({{ score_step(score, 10) }}, 9)
{%- endmacro %}

{#
    For each threshold, cluster_sums over the items at or above it. `items` has the keys, cluster_key,
    threshold, label_weight and is_correct. Each step adds only what it changes, so no item is counted twice.
#}
{% macro threshold_sums(items, keys) -%}
    {%- set key_list = keys | join(', ') -%}
    with cluster_steps as (
        select
            {{ key_list }},
            threshold,
            {{ cluster_counts() }},
            sum(weight_total) over down_the_cluster as m,
            sum(weight_correct) over down_the_cluster as y,
            m - weight_total as old_m,
            y - weight_correct as old_y
        from {{ items }}
        group by {{ key_list }}, cluster_key, threshold
        window down_the_cluster as (
            partition by {{ key_list }}, cluster_key order by threshold desc rows unbounded preceding
        )
    )

    select
        {{ key_list }},
        threshold,
        {
            'n_items': (sum(sum(n_items)) over downward)::bigint,
            'n_correct': (sum(sum(n_correct)) over downward)::bigint,
            'weighted': {
                'n_items': (sum(sum(weight_total)) over downward)::double,
                'n_correct': (sum(sum(weight_correct)) over downward)::double,
                'size_squares': sum(sum({{ summable('m * m - old_m * old_m') }})) over downward,
                'size_by_correct': sum(sum({{ summable('m * y - old_m * old_y') }})) over downward,
                'correct_squares': sum(sum({{ summable('y * y - old_y * old_y') }})) over downward,
                'heaviest': {{ uneven(
                    'max(max(heaviest)) over downward', 'sum(sum(weight_total)) over downward', 'sum(sum(n_items)) over downward'
                ) }}
            }
        } as sums
    from cluster_steps
    group by {{ key_list }}, threshold
    window downward as (partition by {{ key_list }} order by threshold desc)
{%- endmacro %}
