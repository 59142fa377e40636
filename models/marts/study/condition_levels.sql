select distinct
    condition,
    factor,
    level,
    level_position
from {{ ref('jurybox', 'stg_levels') }}
inner join (select levels_text, condition from {{ ref('jurybox', 'stg_conditions') }}) using (levels_text)
semi join {{ ref('jurybox', 'conditions') }} using (condition)
order by all
