select step, label_position, score, threshold
from {{ ref('jurybox', 'chosen_stops') }}
semi join {{ ref('jurybox', 'recommended_members') }} using (panel_key)
order by all
