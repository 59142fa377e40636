select
    split as chosen_on,
    step,
    label as verdict,
    score,
    threshold
from {{ ref('jurybox', 'chosen_stops') }}
inner join {{ ref('jurybox', 'published_panels') }} using (panel_key)
inner join {{ ref('jurybox', 'scale') }} using (label_position)
order by chosen_on, step, label_position
