select
    *,
    has_passed and veto is null as is_certified
from {{ ref('jurybox', 'certificates') }}
semi join (from {{ ref('jurybox', 'policy_standings') }} where is_recommended) using (policy)
