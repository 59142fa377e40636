select
    condition,
    decider,
    parity.n_raters,
    {{ estimate('accuracy', 'agreement') }},
    human_agreement,
    parity.winning_rate,
    parity.advantage,
    parity.winning_rate >= 0.5 as is_replaceable,
    {{ notes({
        'parity.n_raters = 0': 'No test: no rater has 30 items that both another rater and this decider answered.',
        'parity.n_raters = 2': 'With two raters each is held against one other person, which is a weak test.',
    }) }} as note
from {{ ref('jurybox', 'parity_estimates') }}
inner join {{ ref('jurybox', 'deciders') }} using (decider_key)
order by decider_key
