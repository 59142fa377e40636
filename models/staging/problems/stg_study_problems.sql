-- Problems of the study as a whole, which no single row is to blame for.
with named as (
    select
        unnest(baselines) as baseline,
        unnest(condition_names) as condition_name,
        unnest(difficulty) as band,
        unnest(recode) as recode_entry,
        label_separator
    from {{ ref('jurybox', 'settings') }}
)

select
    'no_rows' as rule,
    null as example
where not exists (from {{ ref('jurybox', 'stg_judgment_rows') }})
union all
select 'unknown_baseline', baseline.name || ': ' || baseline.value
from named
where
    baseline.name not in (select factor from {{ ref('jurybox', 'stg_levels') }} where is_named_baseline)
    and baseline is not null
union all
select if(judge is null, 'unknown_priced_judge', 'bad_price'), judge_text || ': ' || price_text
from {{ ref('jurybox', 'stg_prices') }}
qualify judge is null or price is null or count(distinct price) over (partition by judge) > 1
union all
select 'unknown_condition_name', condition_name.name
from named
anti join {{ ref('jurybox', 'stg_conditions') }} on condition_name.name = named_by
where condition_name is not null
union all
select 'ambiguous_condition_name', min(condition)
from {{ ref('jurybox', 'stg_conditions') }}
group by lower(condition)
having count(distinct condition_position) > 1
union all
select 'unknown_difficulty_label', band.value
from named
anti join {{ ref('jurybox', 'scale') }} as scale on {{ label_form('band.value', 'label_separator') }} = scale.label_form
where band is not null
union all
select 'repeated_label', string_agg(label, ' and ' order by label_position)
from {{ ref('jurybox', 'scale') }}
group by label_form
having count(*) > 1
union all
select 'repeated_label', string_agg(recode_entry.name, ' and ' order by recode_entry.name)
from named
where recode_entry is not null
group by {{ label_form('recode_entry.name', 'label_separator') }}
having count(*) > 1
union all
select 'merged_gold', string_agg(recoded_text, ' and ' order by recoded_text)
from {{ ref('jurybox', 'stg_labels') }}
where n_golds > 0 and regexp_full_match(label_form, '-?[0-9]+[.][0-9]+')
group by label_form
having count(distinct length(recoded_text)) > 1
union all
select 'unknown_order', label
from {{ ref('jurybox', 'stg_scale_labels') }}
where
    declared_position is null and {{ to_number('label_form') }} is null
    and (select ordered from {{ ref('jurybox', 'settings') }})
union all
select 'unordered_scale', label
from {{ ref('jurybox', 'stg_scale_labels') }}
where (select ordered is null and label_separator is null from {{ ref('jurybox', 'settings') }})
qualify
    count(*) over () > 2
    and not bool_and(is_graded) over ()
    and bool_or(declared_position is not null or {{ to_number('label_form') }} is not null) over ()
union all
select 'giant_cluster', format('{:,} of {:,} items', max(n_items), sum(n_items)::bigint)
from (
    select count(*) as n_items from {{ ref('jurybox', 'stg_item_facts') }} where field = 'cluster' group by value_form
)
having 3 * max(n_items) > sum(n_items) and max(n_items) > 1
union all
select 'renamed_slice', unnest(list_filter(slice_names, lambda name: not list_contains(slices, name)))
from {{ ref('jurybox', 'settings') }}
