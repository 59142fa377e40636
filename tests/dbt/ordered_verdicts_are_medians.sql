select condition, item_id
from {{ ref('jurybox', 'jury_verdicts') }}
inner join {{ ref('jurybox', 'item_medians') }} using (condition, item_id)
where verdict not in (lower_median, upper_median) or (status = 'tied' and median is not null)
