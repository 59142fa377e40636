select * exclude (gold, cluster_key)
from {{ ref('jurybox', 'study_routes') }}
where gold is null
order by item_id
