with counts as (
    select condition, item_key, cluster_key, label_position, n_answers
    from {{ ref('jurybox', 'jury_vote_counts') }}
    inner join {{ ref('jurybox', 'stg_items') }} using (item_key)
    where {{ applies('agreement') }}
)

select * from ({{ coincidences('counts', 'condition') }})
