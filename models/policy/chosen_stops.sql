select
    panel_key,
    (stop.step + 1)::integer as step,
    (stop.label + 1)::integer as label_position,
    stop.score,
    stop.threshold
from (select split, policy, unnest(stops) as stop from {{ ref('jurybox', 'learned_policies') }})
inner join {{ ref('jurybox', 'chosen_panels') }} using (split, policy)
