select
    a.decider,
    a.condition as condition_a,
    b.condition as condition_b,
    n_to_catch,
    n_others,
    catch_rate_a,
    catch_rate_b,
    {{ estimate('caught', 'catch_difference') }},
    false_alarm_rate_a,
    false_alarm_rate_b,
    0 - cleared.value as false_alarm_difference,
    0 - cleared.high as false_alarm_difference_low,
    0 - cleared.low as false_alarm_difference_high,
    {{ estimate('pairs.saving', 'saving') }},
    pairs.saving.p_value,
    p_adjusted,
    case
        when p_adjusted < 1 - confidence_level then if(pairs.saving.value > 0, 'better', 'worse')
        when pairs.saving.is_small then 'equivalent'
        else 'undecided'
    end as conclusion,
    if(conclusion = 'undecided', nullif(pairs.saving.n_more_to_catch, 0), null) as n_more_to_catch
from {{ ref('jurybox', 'catch_pair_estimates') }} as pairs
cross join (select confidence_level from {{ ref('jurybox', 'settings') }})
inner join {{ ref('jurybox', 'deciders') }} as a on pairs.key_a = a.decider_key
inner join {{ ref('jurybox', 'deciders') }} as b on pairs.key_b = b.decider_key
order by pair_key
