with panels as (
    select
        condition,
        count(*) as n_items,
        avg(n_answers) as judges_per_item,
        sum(if(status = 'tied', item_weight, 0)) / sum(item_weight) as tie_rate
    from {{ ref('jurybox', 'jury_decisions') }}
    inner join {{ ref('jurybox', 'item_weights') }} using (item_key)
    where {{ applies('agreement') }}
    group by all
),

correlations as (
    select
        condition,
        avg(error_correlation order by judge_a, judge_b) as mean_correlation,
        median(n_items) filter (error_correlation is not null) as n_typically_shared
    from {{ ref('jurybox', 'judge_pairs') }}
    group by all
),

unanimous as (
    select
        condition,
        count(*) as n_unanimous,
        {{ share_of('is_correct') }} as unanimous_accuracy
    from {{ ref('jurybox', 'jury_outcomes') }}
    where share = 1 and n_votes = n_answers and n_votes > 1
    group by all
),

figures as (
    select
        *,
        -- In a sparse crowd most pairs meet on a handful of items, and their correlations are noise.
        coalesce(judges_per_item < n_judges and n_typically_shared < 10, false) as is_sparse,
        if(is_sparse, null, mean_correlation) as error_correlation,
        -- Errors that seem to offset each other do so by chance, and make no judge worth more than one.
        1 + (judges_per_item - 1) * if(error_correlation < 0, 0, error_correlation) as inflation
    from panels
    inner join (select distinct condition, n_judges from {{ ref('jurybox', 'panel') }}) using (condition)
    left join correlations using (condition)
)

select
    condition,
    n_judges,
    judges_per_item,
    {{ estimate('alphas.alpha', 'alpha') }},
    error_correlation,
    judges_per_item / inflation as effective_judges,
    jury_accuracy,
    if(judges_per_item > 1, independent.independent_accuracy, null) as independent_accuracy,
    tie_rate,
    coalesce(n_unanimous, 0) as n_unanimous,
    unanimous_accuracy,
    {{ notes({
        'alphas.condition is null': 'No agreement: no item has valid answers from two judges.',
        'alphas.condition is not null and alphas.alpha is null': 'No alpha: the judges all use one label.',
        'alphas.alpha is not null and alpha_low is null': 'No interval for alpha: there is only one cluster.',
        'jury_accuracy is null': 'No accuracy or error correlation: no item has gold.',
        'is_sparse': 'No error correlation: most pairs of judges share fewer than 10 items.',
        'jury_accuracy is not null and mean_correlation is null': 'No error correlation: no two judges both vary.',
        'n_judges > 30 and error_correlation is not null': 'The error correlation is among the 30 busiest judges.',
        'error_correlation < 0': 'The errors are no more alike than chance, so each judge counts in full.',
    }) }} as note
from figures
inner join {{ ref('jurybox', 'conditions') }} using (condition)
left join {{ ref('jurybox', 'alpha_estimates') }} as alphas using (condition)
left join {{ ref('jurybox', 'independent_juries') }} as independent using (condition)
left join (select condition, jury_accuracy from {{ ref('jurybox', 'jury_accuracy') }} where slice = 'all')
    using (condition)
left join unanimous using (condition)
order by condition_position
