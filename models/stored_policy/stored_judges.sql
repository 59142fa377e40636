select
    judge,
    members.judge_weight,
    members.n_members
from (select distinct judge from {{ ref('jurybox', 'panel') }})
left join {{ ref('jurybox', 'routing_members') }} as members using (judge)
order by judge
