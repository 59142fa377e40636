-- The comparison that the power curve plans from. Prompts come before judges and the jury before
-- its members; among those it is the one of median discordance.
with candidates as (
    select
        a.decider as decider_a,
        a.condition as condition_a,
        b.decider as decider_b,
        b.condition as condition_b,
        n_in_family as n_comparisons,
        analysis.design_effect,
        greatest(discordance, min_effect) as discordance,
        (accuracy_a + accuracy_b) / 2 as mean_accuracy,
        min_effect
    from {{ ref('jurybox', 'pair_estimates') }}
    inner join {{ ref('jurybox', 'deciders') }} as a on key_a = a.decider_key
    inner join {{ ref('jurybox', 'deciders') }} as b on key_b = b.decider_key
    cross join {{ ref('jurybox', 'settings') }}
    where analysis.design_effect is not null
    qualify rank() over (order by decider_a <> decider_b, decider_b <> 'jury') = 1
)

select
    * exclude (mean_accuracy, min_effect),
    -- Kept where two accuracies min_effect apart can have this discordance.
    least(greatest(mean_accuracy, discordance / 2), 1 - discordance / 2) - min_effect / 2 as baseline
from candidates
qualify
    row_number() over (order by discordance, decider_a, condition_a, decider_b, condition_b)
    = count(*) over () // 2 + 1
