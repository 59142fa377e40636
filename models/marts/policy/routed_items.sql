select * exclude (gold, cluster_key)
from {{ ref('study_routes') }}
where gold is null
order by item_id
