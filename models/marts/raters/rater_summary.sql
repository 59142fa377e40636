select
    n_raters,
    n_items,
    (
        select count(*) from {{ ref('jurybox', 'stg_items') }} where consensus_position is not null and not is_scored
    ) as n_tied,
    (select sum(sums.n_correct order by rater) / sum(sums.n_items) from {{ ref('jurybox', 'rater_counts') }})
        as agreement,
    {{ estimate('alpha', 'alpha') }},
    {{ notes({
        'n_items = 0': 'No agreement: no item has two ratings.',
        'n_items > 0 and people.alpha is null': 'No alpha: the raters all give one answer.',
    }) }} as note
from {{ ref('jurybox', 'rater_alpha_estimates') }} as people
