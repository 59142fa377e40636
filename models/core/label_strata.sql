select stratum, n_items, n_items / n_compared as share, n_labelled, is_unseen, source
from (select n_compared, unnest(strata, recursive := true) from {{ ref('jurybox', 'label_estimates') }})
