-- The labels that other keys of the study name.
with named as (
    select *, {{ label_form('label', 'label_separator') }} as label_form
    from (
        select 'difficulty' as key, unnest(difficulty).value as label, label_separator
        from {{ ref('jurybox', 'settings') }}
        union all
        select 'recode', unnest(recode).name, label_separator from {{ ref('jurybox', 'settings') }}
        union all
        select 'catch', unnest(catch), label_separator from {{ ref('jurybox', 'settings') }}
        union all
        select 'pass_at', pass_at, label_separator
        from {{ ref('jurybox', 'settings') }}
        where pass_at is not null and range_low is null
    )
),

used as (
    select
        min(label_position) as label_position,
        min(recoded_text) as label,
        sum(n_answers) as n_answers,
        sum(n_golds) as n_golds
    from {{ ref('jurybox', 'stg_labels') }}
    where label_position is not null and (select has_named_judges from {{ ref('jurybox', 'settings') }})
    group by label_form
)

select if(key = 'pass_at', 'unknown_pass_mark', 'unknown_' || key || '_label') as rule, label as example
from named
anti join {{ ref('jurybox', 'scale') }} using (label_form)
where key <> 'recode'
union all
select 'catch_names_every_label', null
from {{ ref('jurybox', 'scale') }}
having count(*) > 1 and bool_and(label_form in (select named.label_form from named where key = 'catch'))
union all
select 'unknown_side', null
from {{ ref('jurybox', 'stg_sides') }}
where (select has_order from {{ ref('jurybox', 'settings') }}) and coalesce(side_a = side_b, true)
union all
-- In a battle it would count as a tie. With `order`, no answer would be turned back.
select 'neither_side', min(recoded_text)
from {{ ref('jurybox', 'stg_labels') }}
cross join {{ ref('jurybox', 'stg_sides') }}
cross join (select has_contestants, tie_forms from {{ ref('jurybox', 'settings') }}) as pairs
where label_position is not null and side_a <> side_b
group by label_form, label_position, side_a, side_b, has_contestants, tie_forms
qualify
    label_position not in (side_a, side_b) and not list_contains(tie_forms, label_form)
    and (has_contestants or not bool_or(label_position in (side_a, side_b)) over ())
union all
select 'repeated_label', string_agg(label, ' and ' order by label_position)
from {{ ref('jurybox', 'scale') }}
group by label_form
having count(*) > 1
union all
select 'repeated_label', string_agg(label, ' and ' order by label)
from named
where key <> 'catch'
group by key, label_form
having count(*) > 1
union all
select 'merged_gold', string_agg(recoded_text, ' and ' order by recoded_text)
from {{ ref('jurybox', 'stg_labels') }}
where
    n_golds > 0 and regexp_full_match(label_form, '-?[0-9]+[.][0-9]+')
    -- Scores and the steps of an ordered scale are numbers, however they are written.
    and (select range_low is null and ordered is not true from {{ ref('jurybox', 'settings') }})
group by label_form
having count(distinct length(recoded_text)) > 1
union all
select 'unknown_order', label
from {{ ref('jurybox', 'scale') }}
where not has_own_place and (select ordered from {{ ref('jurybox', 'settings') }})
union all
select 'unordered_scale', label
from {{ ref('jurybox', 'scale') }}
where (select ordered is null and label_separator is null from {{ ref('jurybox', 'settings') }})
-- A long list of words is one of classes.
qualify
    count(*) over () between 3 and 10 and not bool_and(is_graded) over ()
    and (bool_or(has_own_place) over () or (select is_order_open from {{ ref('jurybox', 'stg_inferred_scale') }}))
union all
select 'scores_as_labels', null
from {{ ref('jurybox', 'stg_labels') }}
where (
    select range_low is null and len(scale) = 0 and ordered is null and has_labels and label_separator is null
    from {{ ref('jurybox', 'settings') }}
)
having
    count(distinct label_form) filter ({{ to_number('label_form') }} is not null) > 10
    and 5 * sum(n_answers + n_golds) filter ({{ to_number('label_form') }} % 1 <> 0) > sum(n_answers + n_golds)
union all
select 'unanswered_gold', label
from used
qualify
    n_answers = 0 and n_golds > 0
    -- Among many labels, a rare one goes unanswered by chance.
    and (count(*) filter (n_golds > 0) over () <= 12 or 20 * n_golds >= sum(n_golds) over ())
    -- `all_failed` says so once for every label.
    and (select bool_and(is_failed) is not true from {{ ref('jurybox', 'stg_answers') }})
union all
select 'label_not_in_gold', label
from used
cross join {{ ref('jurybox', 'stg_sides') }}
qualify
    n_golds = 0 and coalesce(label_position not in (side_a, side_b), true)
    -- Gold would have it three times, were it as common there.
    and n_answers * sum(n_golds) over () >= 3 * sum(n_answers) over () and n_answers > 0
    and (count(*) over () <= 12 or 20 * n_answers >= sum(n_answers) over ())
union all
select 'guessed_scale', reason
from {{ ref('jurybox', 'stg_inferred_scale') }}
where is_guess or (is_order_a_guess and (select ordered is null from {{ ref('jurybox', 'settings') }}))
union all
select 'missing_mark', unnest(list_filter(map_keys(recode), lambda text: recode[text] = ''))
from {{ ref('jurybox', 'stg_inferred_scale') }}
where drops_gold
union all
select 'inferred_recode', entry.key || ' as ' || coalesce(nullif(entry.value, ''), 'missing')
from (select unnest(map_entries(recode)) as entry from {{ ref('jurybox', 'stg_inferred_scale') }})
