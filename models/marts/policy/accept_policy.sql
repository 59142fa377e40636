select
    policy,
    condition,
    array_to_string(members, ', ') as members,
    routing.score,
    routing.threshold,
    routing.is_certified,
    target_accuracy,
    n_choosing,
    n_checking,
    coalesce(n_accepted, 0) as n_items,
    coalesce(n_correct, 0) as n_correct,
    n_correct / nullif(n_accepted, 0) as accuracy,
    accuracy_low,
    if(routing.is_certified, n_accepted / n_checking, 0) as coverage,
    best_target,
    n_more_items,
    {{ notes({
        'routing.threshold is null': 'Nothing qualifies: too few items have both gold and a clean verdict to choose a rule and check it.',
        'routing.threshold is not null and not routing.is_certified': 'Nothing qualifies. The threshold and accuracy are those of the rule that was tried.',
        'n_accepted > 0 and not routing.is_certified and n_more_items is null':
            'Its accuracy is not above the target, so more labels alone are unlikely to help.',
    }) }} as note,
    best_target_coverage,
    coalesce(recommended_outcome, 'not tried') as recommended_outcome
from {{ ref('jurybox', 'stored_rule') }} as routing
cross join {{ ref('jurybox', 'certifying_sizes') }}
cross join {{ ref('jurybox', 'settings') }}
left join {{ ref('jurybox', 'certificate') }} using (policy)
