select policy, condition, judge, n_repeats::integer as n_repeats
from {{ ref('jurybox', 'score_members') }}
where split = 'all'
order by all
