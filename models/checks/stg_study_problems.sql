with names as (
    select 'judge' as kind, judge_text as name, n_rows from {{ ref('jurybox', 'stg_spellings') }}
    union all
    select factor, level, n_rows
    from {{ ref('jurybox', 'stg_levels') }}
    inner join {{ ref('jurybox', 'stg_spellings') }} using (levels_text)
    union all
    select 'system', value_text, 1 from {{ ref('jurybox', 'stg_item_values') }} where field = 'system'
    union all
    select 'system', unnest([form_a, form_b]), 1 from ({{ battle_sides(column_mapping()) }})
    union all
    select 'rater', rater, 1
    from {{ ref('jurybox', 'stg_gold_rows') }}
    inner join {{ ref('jurybox', 'stg_labels') }} using (label_text)
    where is_rating and label_form is not null and (select has_rater_rows from {{ ref('jurybox', 'settings') }})
),

name_counts as (
    select kind, name, sum(n_rows) as n_rows from names group by all
),

judges as (
    select judge, count(*) as n_answers, count(*) filter (is_failed) as n_failed
    from {{ ref('jurybox', 'stg_answers') }}
    -- Where the voters are ranks, a blank vote only says that nothing was found at that rank.
    where (select has_named_judges from {{ ref('jurybox', 'settings') }})
    group by all
),

prices as (
    select entry, {{ to_cost('entry.value') }} as own_price
    from (select unnest(prices) as entry from {{ ref('jurybox', 'settings') }})
),

sizes as (
    select 'conditions' as counted, count(distinct condition_position) as n_found
    from {{ ref('jurybox', 'stg_conditions') }}
    union all
    select 'judges', count(distinct judge) from {{ ref('jurybox', 'stg_judges') }}
    union all
    select 'labels', count(*) from {{ ref('jurybox', 'scale') }}
    union all
    select if(field = 'system', 'systems', 'slice_values'), count(distinct value_form)
    from {{ ref('jurybox', 'stg_item_values') }}
    where field = 'system' or field like 'slice %'
    group by field
    union all
    select 'comparisons', sum(n_conditions * (n_conditions - 1) // 2)
    from (
        select count(distinct condition_position) as n_conditions
        from {{ ref('jurybox', 'stg_spellings') }}
        inner join {{ ref('jurybox', 'stg_judges') }} using (judge_text)
        inner join {{ ref('jurybox', 'stg_conditions') }} using (levels_text)
        group by judge
    )
),

limits as (
    select replace(setting, 'max_', '') as counted, n_allowed
    from {{ ref('jurybox', 'settings') }}
    unpivot (
        n_allowed
        for setting in (max_conditions, max_judges, max_labels, max_systems, max_slice_values, max_comparisons)
    )
)

select 'too_many_' || counted as rule, format('{:,} or more found, {:,} allowed', n_found::bigint, n_allowed) as example
from sizes
inner join limits using (counted)
where n_found > n_allowed
union all
select 'lookalike_names', concat(kind, ' “', rare_name, '” and “', usual_name, '”')
from ({{ lookalikes('name_counts') }})
cross join (select distinct_names from {{ ref('jurybox', 'settings') }})
where not {{ are_both_listed('rare_name', 'usual_name', 'distinct_names') }}
union all
select if(failure_rate = 1, 'all_failed', 'many_failed'), format('{}: {:,} of {:,}', judge, n_failed, n_answers)
from (select *, sum(n_failed) over () / sum(n_answers) over () as failure_rate from judges)
qualify
    n_failed > 0 and (failure_rate >= 0.1 or (5 * n_failed >= n_answers and 4 * n_answers >= max(n_answers) over ()))
union all
select distinct if(judge is null, 'unknown_priced_judge', 'bad_price'), entry.name || ': ' || entry.value
from prices
left join {{ ref('jurybox', 'stg_judges') }} on {{ name_form('entry.name') }} = judge_form
qualify judge is null or own_price is null or count(distinct own_price) over (partition by judge) > 1
union all
select 'unknown_baseline', entry.name || ': ' || entry.value
from (select unnest(baselines) as entry from {{ ref('jurybox', 'settings') }})
where entry.name not in (select factor from {{ ref('jurybox', 'stg_levels') }} where is_named_baseline)
union all
select 'unknown_condition_name', entry.name
from (select unnest(condition_names) as entry from {{ ref('jurybox', 'settings') }})
anti join {{ ref('jurybox', 'stg_conditions') }} on entry.name = named_by
union all
select 'ambiguous_condition_name', min(condition)
from {{ ref('jurybox', 'stg_conditions') }}
group by lower(condition)
having count(distinct condition_position) > 1
union all
select 'order_as_factor', factor
from {{ ref('jurybox', 'stg_levels') }}
group by factor
having list_sort(list(distinct lower(level))) in (['original', 'swapped'], ['ab', 'ba']) or lower(factor) = 'swapped'
union all
select 'renamed_slice', unnest(list_filter(slice_names, lambda name: not list_contains(slices, name)))
from {{ ref('jurybox', 'settings') }}
