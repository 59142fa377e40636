-- The one place that says which topics apply. A topic that does not apply is given no rows.
select
    -- Nothing can vote in a `correct` study, which does not say what the answers were, nor on bare scores.
    has_labels and (range_low is null or pass_number is not null) as jury,
    -- In filing the voters are ranks of neighbours, which are not worth scoring one by one.
    kind = 'judges' as judges,
    jury and judges as agreement,
    range_low is not null as score_choices,
    judges and (score_choices or exists (from {{ ref('jurybox', 'scale') }} where number is not null)) as scores,
    has_order as pairs,
    -- Within this topic, `measures` says whether there is a mean or a pass rate to estimate.
    judges and has_labels as systems
from {{ ref('jurybox', 'settings') }}
