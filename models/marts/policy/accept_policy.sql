select
    policy,
    condition,
    array_to_string(members, ', ') as members,
    routing.score,
    routing.threshold,
    routing.is_certified,
    settings.target_accuracy,
    (select count(*) from {{ ref('jurybox', 'folds') }}) as n_choosing,
    (select coalesce(max(n_checking), 0) from {{ ref('jurybox', 'certifying_terms') }}) as n_checking,
    coalesce(tried.n_items, 0) as n_items,
    coalesce(tried.n_correct, 0) as n_correct,
    tried.accuracy,
    accuracy_low,
    if(routing.is_certified, tried.coverage, 0) as coverage,
    best_target,
    n_more_items,
    {{ notes({
        "policy = 'constant'": 'Nothing qualifies: the recommendation asks no judge.',
        "policy <> 'constant' and routing.threshold is null": 'Nothing qualifies: too few items have both gold and a clean verdict to choose a rule and check it.',
        'routing.threshold is not null and not routing.is_certified': 'Nothing qualifies. The threshold and accuracy are those of the rule that was tried.',
        'not has_passed and tried.accuracy <= settings.target_accuracy':
            'Its accuracy is not above the target, so more labels alone are unlikely to help.',
        "tried.veto.reason = 'accuracy fell'": 'Vetoed: on the latest sixth of the items its accuracy fell short of the target.',
        "tried.veto.reason = 'one slot'":
            'Vetoed: the better answer was mostly shown in one slot, and the rule is not shown to hold in the other.',
        "tried.veto.reason = 'no labels'": 'Vetoed: some kind of item has no labels, so the rule was not checked on it.',
        "tried.veto.reason = 'split items'": 'Vetoed: the judges split the items, so none was checked on all kinds.',
        "tried.veto.reason = 'one gold label'": 'Vetoed: every item has the same gold, so no rule was checked on another label.',
    }) }} as note,
    best_target_coverage,
    case when routing.is_certified then 'passed' when routing.threshold is null then 'not tried' else 'failed' end
        as recommended_outcome,
    tried.veto.reason as veto,
    tried.veto.n_items as n_veto_items,
    tried.veto.accuracy as veto_accuracy,
    (select max(target_accuracy) from {{ ref('jurybox', 'certifying_terms') }}) as required_accuracy,
    if({{ catch_term('is_catching') }}, settings.max_miss_rate, null) as max_miss_rate,
    tried.n_to_catch,
    tried.n_missed,
    tried.miss_rate,
    tried.miss_rate_high
from {{ ref('jurybox', 'stored_rule') }} as routing
cross join {{ ref('jurybox', 'settings') }} as settings
left join {{ ref('jurybox', 'certificate') }} as tried using (policy)
