{#
    Krippendorff's coincidences: every ordered pair of two valid answers to one item, for each value of
    `key`. `counts` has that key, item_key, cluster_key, item_weight, label_position and n_answers.
#}
{% macro coincidences(counts, key) -%}
    with answers as (
        select
            {{ key }},
            item_key,
            -- Resampling whole groups of clusters is as valid as resampling clusters, and bounded.
            cluster_key % 500 as cluster_group,
            item_weight,
            label_position,
            n_answers,
            sum(n_answers) over (partition by {{ key }}, item_key)::bigint as n_votes
        from {{ counts }}
        where label_position is not null
    ),

    pairs as (
        select
            {{ key }},
            a.cluster_group,
            a.label_position as label_a,
            b.label_position as label_b,
            a.n_votes,
            sum(a.item_weight * a.n_answers * (b.n_answers - (label_a = label_b)::integer)) as n_pairs
        from answers as a
        inner join answers as b using ({{ key }}, item_key)
        where a.n_votes > 1
        group by {{ key }}, a.cluster_group, label_a, label_b, a.n_votes
    ),

    sizes as (
        select
            {{ key }},
            avg(n_votes) as judges_per_item,
            avg(item_weight) as mean_weight,
            sum(item_weight * item_weight order by item_weight) / count(*) / mean_weight ** 2 as typical_weight
        from (select distinct {{ key }}, item_key, item_weight, n_votes from answers)
        where n_votes > 1
        group by all
    )

    select
        {{ key }},
        judges_per_item,
        typical_weight,
        list_sort(list({
            'cluster': cluster_group, 'label_a': label_a, 'label_b': label_b,
            'weight': n_pairs / mean_weight / (n_votes - 1)
        })) as coincidences
    from pairs
    inner join sizes using ({{ key }})
    where n_pairs > 0
    group by all
{%- endmacro %}
