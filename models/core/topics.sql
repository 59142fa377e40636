-- The one place that says which topics apply. A topic that does not apply is given no rows.
select
    -- Nothing can vote in a `correct` study, which does not say what the answers were, nor on bare scores.
    has_labels and (range_low is null or pass_number is not null) as jury,
    -- Voters such as the ranks of neighbours are not worth scoring one by one.
    has_named_judges as judges,
    jury and judges as agreement,
    -- A learned policy has a weight for each judge, answer and label.
    agreement and n_labels between 2 and max_learned_labels and n_judges * n_labels ** 2 <= max_learned_weights
        as learning,
    range_low is not null as score_choices,
    judges and (score_choices or exists (from {{ ref('jurybox', 'scale') }} where number is not null)) as scores,
    has_order as pairs,
    -- Within this topic, `measures` says whether there is a mean or a pass rate to estimate.
    judges and has_labels as systems
-- render() keeps the one row under `dbt run --empty`, for the Python models that read it.
from {{ ref('jurybox', 'settings').render() }}
cross join (select count(*) as n_labels from {{ ref('jurybox', 'scale') }})
cross join (select count(distinct judge) as n_judges from {{ ref('jurybox', 'stg_judges') }})
