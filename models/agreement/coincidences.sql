with counts as (
    select condition, item_key, cluster_key, item_weight, label_position, n_answers
    from {{ ref('jurybox', 'jury_vote_counts') }}
    inner join {{ ref('jurybox', 'stg_items') }} using (item_key)
    inner join {{ ref('jurybox', 'item_weights') }} using (item_key)
    where {{ applies('agreement') }}
)

select * from ({{ coincidences('counts', 'condition') }})
