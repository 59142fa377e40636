select
    split as chosen_on,
    step,
    label as verdict,
    score,
    threshold
from {{ ref('jurybox', 'chosen_stops') }}
inner join (from {{ ref('jurybox', 'chosen_panels') }} where split = 'all') using (panel_key)
inner join {{ ref('jurybox', 'scale') }} using (label_position)
order by chosen_on, step, label_position
