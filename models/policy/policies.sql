select
    policies.policy,
    policies.policy_key
from (
    values ('best_judge', 1), ('constant', 2), ('best_panel', 3), ('full_jury', 4), ('weighted_vote', 5)
) as policies (policy, policy_key)
where exists (from {{ ref('jurybox', 'judge_ranks') }})
