select
    policy,
    basis,
    is_recommended,
    sums.n_items,
    n_different,
    {{ estimate('accuracy', 'accuracy') }},
    {{ estimate('rates.catch_rate', 'catch_rate') }},
    {{ estimate('rates.false_alarm_rate', 'false_alarm_rate') }}
from {{ ref('jurybox', 'gold_basis_estimates') }}
inner join (select policy_key, policy, is_recommended from {{ ref('jurybox', 'policy_standings') }}) using (policy_key)
order by policy_key, basis
