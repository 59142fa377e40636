select
    -- Breaking a pair's tie by the labels' order would favour the side that is stored first.
    if({{ applies('pairs') }}, 'abstain', ties) as ties,
    quorum,
    -- Among voters that have no names, a silent one is thin evidence, which the score shows, and no absent judge.
    {{ applies('judges') }} as needs_every_member,
    -- A study in which most pairs were shown one way only can accept such pairs.
    {{ applies('pairs') }} and (select avg(mean_calls) > 1.5 from {{ ref('jurybox', 'panel') }}) as needs_both_orders,
    (select coalesce(bool_or(is_ordered), false) from {{ ref('jurybox', 'scale') }}) as is_ordered
-- render() keeps the one row under `dbt run --empty`, for the Python models that read it.
from {{ ref('jurybox', 'settings').render() }}
