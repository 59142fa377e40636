-- Labels that came without chances were not part of a draw that has them, whatever file they are in.
select
    item_key,
    cluster_key,
    system_key,
    if(
        is_scored,
        dense_rank() over (order by coalesce(label_round, 0), coalesce(label_round > 0 and chance is null, false)),
        null
    )::double as round_position,
    chance
from {{ ref('jurybox', 'stg_items') }}
inner join {{ ref('jurybox', 'stg_item_systems') }} using (item_id)
left join {{ ref('jurybox', 'stg_label_draws') }} using (item_key)
