select
    count(*) filter (is_first_third) as n_choosing,
    count(*) filter (not is_first_third) as n_checking,
    (
        select policy
        from {{ ref('jurybox', 'policy_standings') }}
        inner join {{ ref('jurybox', 'policies') }} using (policy_key)
        where is_recommended
    ) as recommended_policy
from {{ ref('jurybox', 'folds') }}
