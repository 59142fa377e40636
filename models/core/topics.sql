-- The one place that says which topics apply. A topic that does not apply is given no rows.
select
    -- A `correct` column says whether an answer was right but not what it was, so nothing can vote.
    has_labels as jury,
    -- In filing the voters are ranks of neighbours, which are not worth scoring one by one.
    kind = 'judges' as judges,
    jury and judges as agreement
from {{ ref('jurybox', 'settings') }}
