select panel_key, split, policy, condition
from {{ ref('jurybox', 'chosen_panels') }}
where split = 'all' or panel_key in (select panel_key from {{ ref('jurybox', 'routing_members') }})
