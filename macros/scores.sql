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
    threshold and is_correct. Each step adds only what it changes, so no item is counted twice.
#}
{% macro threshold_sums(items, keys) -%}
    {%- set key_list = keys | join(', ') -%}
    with cluster_steps as (
        select
            {{ key_list }},
            threshold,
            count(*) as new_m,
            count(*) filter (is_correct) as new_y,
            (sum(count(*)) over down_the_cluster)::bigint as m,
            (sum(count(*) filter (is_correct)) over down_the_cluster)::bigint as y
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
            'n_items': (sum(sum(new_m)) over downward)::bigint,
            'n_correct': (sum(sum(new_y)) over downward)::bigint,
            'size_squares': (sum(sum(m * m - (m - new_m) * (m - new_m))) over downward)::bigint,
            'size_by_correct': (sum(sum(m * y - (m - new_m) * (y - new_y))) over downward)::bigint,
            'correct_squares': (sum(sum(y * y - (y - new_y) * (y - new_y))) over downward)::bigint
        } as sums
    from cluster_steps
    group by {{ key_list }}, threshold
    window downward as (partition by {{ key_list }} order by threshold desc)
{%- endmacro %}
