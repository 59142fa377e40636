-- Every mart descends from stg_problems, so a failure here leaves the last results standing, marked as stale.
select message
from {{ ref('jurybox', 'stg_problems') }}
where severity = 'error'
