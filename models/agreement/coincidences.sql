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
    from {{ ref('jurybox', 'jury_vote_counts') }}
    inner join {{ ref('jurybox', 'stg_items') }} using (item_key)
    where label_position is not null and {{ applies('agreement') }}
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
),

sizes as (
    select condition, sum(n_answers) / count(distinct item_key) as judges_per_item
    from answers
    where n_votes > 1
    group by all
)

select
    condition,
    judges_per_item,
    list_sort(list({
        'cluster': cluster_group, 'label_a': label_a, 'label_b': label_b, 'weight': n_pairs / (n_votes - 1)
    })) as coincidences
from pairs
inner join sizes using (condition)
where n_pairs > 0
group by all
