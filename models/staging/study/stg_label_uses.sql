with label_texts as (
    {{ label_counts(ref('jurybox', 'stg_spellings'), ref('jurybox', 'stg_gold_rows')) }}
),

own_recodes as (
    select
        entry.name as from_text,
        entry.value as to_text
    from (select unnest(recode) as entry from {{ ref('jurybox', 'settings') }})
),

observed as (
    select
        label_form as form,
        first(recoded_text order by n_golds desc, n_answers desc, recoded_text asc) as text,
        sum(n_answers)::bigint as n_answers,
        sum(n_golds)::bigint as n_golds,
        false as is_declared
    from ({{ recoded_labels('label_texts', 'own_recodes', ref('jurybox', 'settings')) }})
    where label_form is not null and (select has_labels and range_low is null from {{ ref('jurybox', 'settings') }})
    group by label_form
    -- Raw text can differ in every row. This many is enough to infer from, or to refuse.
    order by sum(n_golds) desc, sum(n_answers) desc, label_form asc
    limit 50000
)

select * from observed
union all
select {{ label_form('label', 'label_separator') }}, label, 0, 0, true
from (select label_separator, unnest(scale) as label from {{ ref('jurybox', 'settings') }})
union all
-- Both sides of a pair are labels, whether or not gold has them.
select {{ label_form('label', 'label_separator') }}, label, 0, 1, false
from (select label_separator, unnest(sides) as label from {{ ref('jurybox', 'settings') }} where len(scale) = 0)
