select policy, condition, judge
from {{ ref('jurybox', 'score_members') }}
order by all
