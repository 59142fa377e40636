with listed as (
    select unnest(families, max_depth := 2) from {{ ref('jurybox', 'settings') }}
),

problems (rule, example) as (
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
    union all
    select 'self_battle', format('{:,} of them, such as {}', count(*), min(item_id))
    from {{ ref('jurybox', 'stg_item_systems') }}
    where key_a = key_b
    having count(*) > 0
    union all
    select distinct 'unknown_family', name
    from listed
    where {{ maker_form('name') }} not in (select {{ maker_form('judge') }} from {{ ref('jurybox', 'panel') }})
    union all
    select distinct 'unknown_family', value
    from listed
    where {{ maker_form('value') }} not in (select {{ maker_form('system') }} from ({{ named_systems() }}))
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
