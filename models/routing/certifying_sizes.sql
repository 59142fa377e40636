select
    count(*) filter (is_first_third) as n_choosing,
    count(*) filter (not is_first_third) as n_checking
from {{ ref('jurybox', 'folds') }}
