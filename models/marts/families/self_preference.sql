with estimates as (
    select
        *,
        p_adjusted < 1 - confidence_level as differs,
        if(p_fair_adjusted < 1 - confidence_level, sign(favour.bias.value), 0) as lean
    from {{ ref('jurybox', 'family_estimates') }}
    cross join {{ ref('jurybox', 'settings') }}
)

select
    condition,
    judge,
    seen.own_systems,
    seen.measure,
    seen.n_labelled,
    seen.favour.by_judge + if(seen.measure = 'win_rate', 0.5, 0) as by_judge,
    seen.favour.by_people + if(seen.measure = 'win_rate', 0.5, 0) as by_people,
    {{ estimate('seen.favour.bias', 'bias') }},
    seen.p_adjusted,
    {{ estimate('every.favour.bias', 'both_orders_bias') }},
    case
        -- A taste for the slot in which people mostly saw its system must not pass for favour.
        when seen.lean <> 0 and seen.lean = coalesce(every.lean, seen.lean)
            then if(seen.lean > 0, 'favours', 'disfavours')
        when seen.differs or every.differs then 'confounded'
        when seen.favour is not null then 'undecided'
    end as conclusion,
    {{ notes({
        'seen.favour is null':
            'No figure: it takes 10 labelled items, from 5 clusters and of every kind, of its own systems and of others.'
    }) }} as note
from (from estimates where orders = 'as seen') as seen
left join (from estimates where orders = 'both') as every using (condition, judge)
order by condition, judge
