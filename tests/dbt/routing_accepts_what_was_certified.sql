with routed as (
    select coalesce(sum(n_accepted), 0) as n_accepted
    from {{ ref('jurybox', 'accept_rules') }}
)

select policy
from {{ ref('jurybox', 'accept_policy') }}
cross join routed
where routed.n_accepted <> if(is_certified, n_items, 0)
