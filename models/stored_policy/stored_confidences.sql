select
    confidence_from,
    lead(confidence_from, 1, 2) over (order by confidence_from) as confidence_to,
    factor
from (select unnest(factors, recursive := true) from {{ ref('jurybox', 'certificate') }})
order by all
