select
    ties,
    quorum,
    (select coalesce(bool_or(is_ordered), false) from {{ ref('scale') }}) as is_ordered
from {{ ref('settings') }}
