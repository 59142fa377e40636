select
    ties,
    quorum,
    -- In filing, a rank with no neighbour is thin evidence, which the score shows, and no absent judge.
    {{ applies('judges') }} as needs_every_member,
    (select coalesce(bool_or(is_ordered), false) from {{ ref('jurybox', 'scale') }}) as is_ordered
from {{ ref('jurybox', 'settings') }}
