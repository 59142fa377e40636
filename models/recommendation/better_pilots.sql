with gaps as (
    select condition, judge as decider, gap.value, gap.low
    from {{ ref('jurybox', 'policy_rivals') }}
    where is_pilot
    union all
    select condition, decider, pair.difference.value, pair.difference.low
    from {{ ref('jurybox', 'score_pilot_estimates') }}
    inner join {{ ref('jurybox', 'pilots') }} on key_b = decider_key
)

select condition, decider, value as gap, low > 0 as is_shown
from gaps
cross join {{ ref('jurybox', 'settings') }}
where value >= {{ contenders_bar('false') }}
