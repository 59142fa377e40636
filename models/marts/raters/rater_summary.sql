select
    n_raters,
    n_items,
    (select count(*) from {{ ref('jurybox', 'stg_golds') }} where is_by_lot) as n_tied,
    (
        select sum(sums.weighted.n_correct order by rater) / sum(sums.weighted.n_items)
        from {{ ref('jurybox', 'rater_counts') }}
    ) as agreement,
    {{ estimate('alpha', 'alpha') }},
    {{ notes({
        'n_items = 0': 'No agreement: no item has two ratings.',
        'n_items > 0 and people.alpha is null': 'No alpha: the raters all give one answer.',
    }) }} as note,
    people.alpha.value < 0.4 as is_mostly_noise
from {{ ref('jurybox', 'rater_alpha_estimates') }} as people
