with problems (rule, example) as (
    (
        select
            'bias_differs',
            format(
                'on the labelled items, {} favours {} over {} by {} more than people do',
                if(decider = 'jury', 'the judges’ average', decider),
                most_favoured,
                least_favoured,
                if(measure = 'mean', format('{:.2f}', gap), format('{:.0f} points', 100 * gap))
            )
        from (select *, most_bias - least_bias as gap from {{ ref('jurybox', 'system_bias_estimates') }})
        inner join {{ ref('jurybox', 'measures') }} using (measure)
        cross join {{ ref('jurybox', 'settings') }}
        where p_adjusted < 0.01 and gap >= min_effect * (highest - lowest)
        order by decider = 'jury', gap / (highest - lowest) desc, decider asc
        limit 1
    )
    union all
    select 'nothing_to_score', null
    from {{ ref('jurybox', 'settings') }}
    where has_system and not exists (from {{ ref('jurybox', 'measures') }})
)

select
    severity,
    rule,
    is_doubt,
    0::bigint as n_rows,
    concat(judgments_name, ': ', cause, ' (' || string_agg(example, '; ' order by example) || ')', '. ', fix) as message
from problems
inner join {{ ref('jurybox', 'problem_rules') }} using (rule)
cross join {{ ref('jurybox', 'settings') }}
group by severity, rule, is_doubt, judgments_name, cause, fix
