-- depends_on: {{ ref('jurybox', 'stg_problems') }}
select
    label,
    label_position,
    difficulty,
    (select count(*) from {{ ref('jurybox', 'stg_items') }} where gold = label) as n_items
from {{ ref('jurybox', 'scale') }}
order by label_position
