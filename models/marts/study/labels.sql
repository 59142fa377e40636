-- depends_on: {{ ref('stg_problems') }}
select
    label,
    label_position,
    difficulty,
    (select count(*) from {{ ref('stg_items') }} where gold = label) as n_items
from {{ ref('scale') }}
order by label_position
