with sizes as (
    select
        'too_many_conditions' as rule,
        count(distinct condition_position) as n_found,
        (select max_conditions from {{ ref('jurybox', 'settings') }}) as n_allowed
    from {{ ref('jurybox', 'stg_conditions') }}
    union all
    select 'too_many_judges', count(distinct judge), (select max_judges from {{ ref('jurybox', 'settings') }})
    from {{ ref('jurybox', 'stg_judges') }}
    union all
    select
        'too_many_comparisons',
        sum(n_conditions * (n_conditions - 1) // 2),
        (select max_comparisons from {{ ref('jurybox', 'settings') }})
    from (
        select count(distinct condition_position) as n_conditions
        from {{ ref('jurybox', 'stg_spellings') }}
        inner join {{ ref('jurybox', 'stg_judges') }} using (judge_text)
        inner join {{ ref('jurybox', 'stg_conditions') }} using (levels_text)
        group by judge
    )
    union all
    select 'too_many_labels', count(*), (select max_labels from {{ ref('jurybox', 'settings') }})
    from {{ ref('jurybox', 'scale') }}
    union all
    select
        'too_many_slice_values',
        count(distinct value_form),
        (select max_slice_values from {{ ref('jurybox', 'settings') }})
    from {{ ref('jurybox', 'stg_item_facts') }}
    where field like 'slice %'
    group by field
    union all
    select 'too_many_systems', count(distinct value_form), (select max_systems from {{ ref('jurybox', 'settings') }})
    from {{ ref('jurybox', 'stg_item_facts') }}
    where field = 'system'
)

select
    rule,
    format('{:,} or more found, {:,} allowed', n_found::bigint, n_allowed) as example
from sizes
where n_found > n_allowed
