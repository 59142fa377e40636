with entries as (
    select entry.name as from_text, entry.value as to_text, true as is_own
    from (select unnest(recode) as entry from {{ ref('jurybox', 'settings') }})
    union all
    select unnest(map_keys(recode)), unnest(map_values(recode)), false
    from {{ ref('jurybox', 'stg_inferred_scale') }}
),

recodes as (
    select
        entries.*,
        {{ label_form('from_text', 'label_separator') }} as from_form,
        {{ label_form('to_text', 'label_separator') }} as to_form
    from entries
    cross join {{ ref('jurybox', 'settings') }}
)

-- The inferred recodes apply to what the study's own leave, so the two steps become one.
select own.from_text, coalesce(inferred.to_text, own.to_text) as to_text
from recodes as own
left join recodes as inferred on own.to_form = inferred.from_form and not inferred.is_own
where own.is_own
union all
select from_text, to_text
from recodes
anti join (select from_form from recodes as own where own.is_own) using (from_form)
