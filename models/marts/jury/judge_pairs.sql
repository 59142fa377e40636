select
    condition,
    judge_a,
    judge_b,
    n_shared,
    n_both_valid,
    n_agreed,
    agreement,
    coalesce(scored.n_items, 0) as n_items,
    coalesce(scored.n_items - both_right - only_a - only_b, 0) as both_wrong,
    analysis.correlation as error_correlation,
    {{ notes({
        'n_both_valid = 0': 'No agreement: no item has a valid answer from both.',
        'scored.n_items is null': 'No error correlation: they share no item with gold.',
        'scored.n_items > 0 and error_correlation is null': 'No error correlation: one is always right or always wrong.',
    }) }} as note
from {{ ref('jurybox', 'judge_pair_counts') }}
left join {{ ref('jurybox', 'pair_estimates') }} as scored using (key_a, key_b)
order by key_a, key_b
