select judge, answer_position, label_position, weight
from {{ ref('jurybox', 'chosen_weights') }}
semi join {{ ref('jurybox', 'recommended_members') }} using (panel_key)
union all
-- The constant answer starts from its label, and adds nothing.
select null, null, constant_position::integer, 0
from {{ ref('jurybox', 'constant_answers') }}
where split = 'all' and 'constant' in (select policy from {{ ref('jurybox', 'recommended_members') }})
order by all
