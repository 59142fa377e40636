select
    condition,
    list(judge order by judge) as members
from {{ ref('jurybox', 'panel') }}
where {{ applies('judges') }}
group by all
