select
    policies.policy,
    policies.policy_key,
    policies.is_learned
from (
    values
    ('best_judge', 1, false),
    ('constant', 2, false),
    ('best_panel', 3, false),
    ('full_jury', 4, false),
    ('weighted_vote', 5, false),
    ('calibrated_vote', 6, true),
    ('cascade', 7, true),
    ('best_cut', 8, false),
    ('repeated_judge', 9, false)
) as policies (policy, policy_key, is_learned)
where
    exists (from {{ ref('jurybox', 'judge_ranks') }})
    and (policy <> 'best_cut' or exists (from {{ ref('jurybox', 'cut_judges') }}))
    and (policy <> 'repeated_judge' or exists (from {{ ref('jurybox', 'panel') }} where most_repeats >= 3))
    -- Voters that have no names can only vote together.
    or policy in ('constant', 'full_jury') and {{ applies('jury') }} and not {{ applies('judges') }}
