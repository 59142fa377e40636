with everyone as (
    select
        condition,
        judge as decider,
        is_compared
    from {{ ref('jurybox', 'panel') }}
    where {{ applies('judges') }}
    union all
    select
        condition,
        'jury' as decider,
        true as is_compared
    from {{ ref('jurybox', 'conditions') }}
    where {{ applies('jury') }} or {{ applies('scores') }}
)

select
    row_number() over (order by condition_position, decider = 'jury', decider)::integer as decider_key,
    condition,
    decider,
    is_compared
from everyone
inner join {{ ref('jurybox', 'conditions') }} using (condition)
