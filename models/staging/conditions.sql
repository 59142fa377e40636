-- depends_on: {{ ref('stg_problems') }}
select distinct
    condition,
    condition_position
from {{ ref('stg_conditions') }}
