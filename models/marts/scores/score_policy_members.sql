select policy, condition, judge
from {{ ref('jurybox', 'score_members') }}
where split = 'all'
order by all
