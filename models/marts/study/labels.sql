select
    label,
    label_position,
    difficulty,
    (select count(*) from {{ ref('jurybox', 'stg_items') }} where gold = label) as n_items,
    {{ is_to_catch('label_position') }} as is_to_catch
from {{ ref('jurybox', 'difficulty_bands') }}
order by label_position
