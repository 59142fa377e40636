-- depends_on: {{ ref('jurybox', 'stg_problems') }}
select
    label,
    label_position
from {{ ref('jurybox', 'scale') }}
order by label_position
