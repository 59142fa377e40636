with examples as (
    select
        if(is_unseen, 'unlabelled_stratum', 'estimated_weights') as rule,
        if(
            is_unseen,
            format('{:,} items, or {:.0f}%, where {}', n_items, greatest(100 * share, 1), stratum),
            format('{:,} of {:,} are labelled where {}', n_labelled, n_items, stratum)
        ) as example,
        n_items
    from {{ ref('jurybox', 'label_strata') }}
    where is_unseen or n_labelled > 0
    -- With one stratum left, its labels all weigh the same.
    qualify is_unseen or count(*) over (partition by is_unseen) > 1
)

select
    severity,
    rule,
    is_doubt,
    0::bigint as n_rows,
    concat(
        judgments_name, ': ', cause, ' (', array_to_string(list(example order by n_items desc, example asc)[:4], '; '),
        if(count(*) > 4, format('; and {} more', count(*) - 4), ''), '). ', fix
    ) as message
from examples
inner join {{ ref('jurybox', 'problem_rules') }} using (rule)
cross join {{ ref('jurybox', 'settings') }}
group by severity, rule, is_doubt, judgments_name, cause, fix
