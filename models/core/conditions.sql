-- depends_on: {{ ref('jurybox', 'stg_problems') }}
select distinct
    condition,
    condition_position
from {{ ref('jurybox', 'stg_conditions') }}
