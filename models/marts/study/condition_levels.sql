select distinct
    condition,
    factor,
    level,
    level_position
from {{ ref('stg_levels') }}
inner join (select levels_text, condition from {{ ref('stg_conditions') }}) using (levels_text)
semi join {{ ref('conditions') }} using (condition)
order by all
