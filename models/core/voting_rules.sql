select
    ties,
    quorum,
    -- In filing, a rank with no neighbour is thin evidence, which the score shows, and no absent judge.
    {{ applies('judges') }} as needs_every_member,
    -- A study in which most pairs were shown one way only can accept such pairs.
    {{ applies('pairs') }} and (select avg(mean_calls) > 1.5 from {{ ref('jurybox', 'panel') }}) as needs_both_orders,
    (select coalesce(bool_or(is_ordered), false) from {{ ref('jurybox', 'scale') }}) as is_ordered
from {{ ref('jurybox', 'settings') }}
