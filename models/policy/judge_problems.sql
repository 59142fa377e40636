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
