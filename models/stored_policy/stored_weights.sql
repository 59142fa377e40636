select judge, answer_position, label_position, weight
from {{ ref('jurybox', 'chosen_weights') }}
semi join {{ ref('jurybox', 'routing_members') }} using (panel_key)
order by all
