-- Only the gold can say whether a label is rare, so this cannot be checked with the other keys.
select
    severity,
    rule,
    0::bigint as n_rows,
    is_doubt,
    concat(judgments_name, ': ', cause, '. ', fix) as message
from {{ ref('jurybox', 'problem_rules') }}
cross join {{ ref('jurybox', 'settings') }}
where
    rule = 'nothing_to_catch' and catch is null and miss_cost is not null
    and {{ catch_term('n_labelled') }} > 0 and not {{ catch_term('is_catching') }}
