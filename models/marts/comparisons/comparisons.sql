select
    family,
    a.decider as decider_a,
    a.condition as condition_a,
    b.decider as decider_b,
    b.condition as condition_b,
    coalesce(pairs.n_items, 0) as n_items,
    coalesce(pairs.n_clusters, 0) as n_clusters,
    coalesce(pairs.both_right, 0) as both_right,
    coalesce(pairs.n_items - pairs.both_right - pairs.only_a - pairs.only_b, 0) as both_wrong,
    coalesce(pairs.only_a, 0) as only_a,
    coalesce(pairs.only_b, 0) as only_b,
    accuracy_a,
    accuracy_b,
    discordance,
    analysis.correlation,
    {{ estimate('difference', 'difference') }},
    difference.p_value,
    p_adjusted,
    {{ conclusion() }} as conclusion,
    analysis.design_effect,
    analysis.n_items_needed,
    analysis.p_mcnemar,
    analysis.normal.low as paired_normal_low,
    analysis.normal.high as paired_normal_high,
    analysis.p_unpaired,
    analysis.unpaired.low as unpaired_low,
    analysis.unpaired.high as unpaired_high,
    analysis.unpaired_items_ratio,
    nullif(concat_ws(' ', {{ cluster_notes() }}, {{ notes({
        'n_items is null': 'The two sides share no items.',
        "a.decider = 'jury' and jury_a.members <> jury_b.members":
            'The two juries have different members, so this is not the effect of the condition alone.',
        'n_items > 0 and analysis.correlation is null': 'No correlation: one side is always right or always wrong.',
        'heaviest > 0': 'No textbook tests: they cannot allow for labels of unequal weight.',
        'heaviest = 0 and analysis.normal is null': 'The difference is the same on every item, so it has no variance.',
        'n_items > 0 and analysis.design_effect is null': 'No design effect: nothing varies between clusters.',
        'discordance < min_effect': 'n_items_needed takes the discordance to be min_effect, the least it could be.',
    }) }}), '') as note,
    difference.effective_clusters,
    analysis.bootstrap.low as bootstrap_low,
    analysis.bootstrap.high as bootstrap_high
from {{ ref('jurybox', 'pair_estimates') }} as pairs
cross join {{ ref('jurybox', 'settings') }}
inner join {{ ref('jurybox', 'deciders') }} as a on pairs.key_a = a.decider_key
inner join {{ ref('jurybox', 'deciders') }} as b on pairs.key_b = b.decider_key
left join {{ ref('jurybox', 'jury_members') }} as jury_a on a.condition = jury_a.condition
left join {{ ref('jurybox', 'jury_members') }} as jury_b on b.condition = jury_b.condition
order by pair_key
