with counts as (
    select
        'all' as people,
        item_key,
        cluster_key,
        label_weight as item_weight,
        answer::integer as label_position,
        count(*) as n_answers
    from {{ ref('jurybox', 'left_out_ratings') }}
    where not {{ applies('score_choices') }}
    group by all
),

-- With a range, alpha is on squared differences, which sums give without listing any pair of numbers.
items as (
    select
        cluster_key % 200 as cluster,
        label_weight as w,
        count(*) as n_values,
        sum(place order by place) as total,
        sum(place * place order by place) as squares,
        2 * (n_values * squares - total * total) / (n_values - 1) as disagreement
    from {{ ref('jurybox', 'left_out_ratings') }}
    where {{ applies('score_choices') }}
    group by item_key, cluster_key, label_weight
),

groups as (
    select
        sum(w * n_values) as n_values,
        sum(w * total order by w * total) as total,
        sum(w * squares order by w * squares) as squares,
        sum(w * disagreement order by w * disagreement) as disagreement
    from items
    group by cluster
)

select
    (select count(distinct rater) from {{ ref('jurybox', 'stg_ratings') }}) as n_raters,
    (select count(distinct item_key) from {{ ref('jurybox', 'left_out_ratings') }}) as n_items,
    labels.coincidences,
    labels.judges_per_item,
    labels.typical_weight,
    (select list_sort(list(struct_pack(n_values, total, squares, disagreement))) from groups) as spreads
from {{ ref('jurybox', 'topics') }}
left join ({{ coincidences('counts', 'people') }}) as labels on true
where exists (from {{ ref('jurybox', 'stg_ratings') }})
