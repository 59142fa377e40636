select answer_position, measure, cut_at, below_position, above_position
from {{ ref('jurybox', 'chosen_cuts') }}
semi join {{ ref('jurybox', 'recommended_members') }} using (panel_key)
order by all
