with examples as (
    select
        concat(
            judge,
            format(' has a correlation of {:.2f} with gold', correlation),
            ' between ' || a.label || ' and ' || b.label,
            if((select count(*) > 1 from {{ ref('jurybox', 'conditions') }}), ' under ' || condition, null)
        ) as example
    from {{ ref('jurybox', 'reversed_judges') }}
    left join {{ ref('jurybox', 'scale') }} as a on label_a = a.label_position
    left join {{ ref('jurybox', 'scale') }} as b on label_b = b.label_position
    qualify row_number() over (partition by judge order by correlation, condition, label_a, label_b) = 1
),

listed as (
    select
        'reversed_judge' as rule,
        array_to_string(list_sort(list(example))[:5], '; ')
        || if(count(*) > 5, format('; and {} more', count(*) - 5), '') as examples
    from examples
    having count(*) > 0
    union all
    select 'split_items', array_to_string(list_sort(list(distinct judge))[:5], ', ')
    from {{ ref('jurybox', 'panel') }}
    having {{ is_split() }}
    union all
    select distinct 'split_prompts', 'the figures are those of ' || condition
    from {{ ref('jurybox', 'recommended_members') }}
    where condition is not null and (select prompts_are_split from {{ ref('jurybox', 'judge_overlap') }})
    union all
    select
        'better_pilot',
        first(concat(
            if(decider = 'jury', 'the jury', decider),
            if((select count(*) > 1 from {{ ref('jurybox', 'conditions') }}), ' under ' || condition, null)
        ) order by gap desc, condition asc, decider asc)
    from {{ ref('jurybox', 'better_pilots') }}
    where is_shown
    having count(*) > 0
)

select
    severity,
    rule,
    is_doubt,
    0::bigint as n_rows,
    concat(judgments_name, ': ', cause, ' (', examples, '). ', fix) as message
from listed
inner join {{ ref('jurybox', 'problem_rules') }} using (rule)
cross join {{ ref('jurybox', 'settings') }}
