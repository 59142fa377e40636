-- Krippendorff's coincidences: every ordered pair of two judges' valid answers to one item.
with answers as (
    select
        condition,
        item_key,
        -- Resampling whole groups of clusters is as valid as resampling clusters, and bounded.
        cluster_key % 500 as cluster_group,
        label_position,
        n_answers,
        sum(n_answers) over (partition by condition, item_key)::bigint as n_votes
    from {{ ref('jury_vote_counts') }}
    inner join {{ ref('stg_items') }} using (item_key)
    where label_position is not null and (select compares_judges from {{ ref('settings') }})
),

pairs as (
    select
        condition,
        a.cluster_group,
        a.label_position as label_a,
        b.label_position as label_b,
        a.n_votes,
        sum(a.n_answers * (b.n_answers - (label_a = label_b)::integer))::bigint as n_pairs
    from answers as a
    inner join answers as b using (condition, item_key)
    where a.n_votes > 1
    group by condition, a.cluster_group, label_a, label_b, a.n_votes
)

select
    condition,
    list_sort(list([cluster_group, label_a, label_b, n_pairs / (n_votes - 1)]::double[])) as entries
from pairs
where n_pairs > 0
group by all
