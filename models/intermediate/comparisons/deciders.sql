with everyone as (
    select
        condition,
        judge as decider,
        is_compared
    from {{ ref('panel') }}
    where (select compares_judges from {{ ref('settings') }})
    union all
    select
        condition,
        'jury' as decider,
        true as is_compared
    from {{ ref('conditions') }}
    where (select has_labels from {{ ref('settings') }})
)

select
    row_number() over (order by condition_position, decider = 'jury', decider)::integer as decider_key,
    condition,
    decider,
    is_compared
from everyone
inner join {{ ref('conditions') }} using (condition)
