select
    condition,
    list(judge order by judge) as members
from {{ ref('panel') }}
where (select compares_judges from {{ ref('settings') }})
group by all
