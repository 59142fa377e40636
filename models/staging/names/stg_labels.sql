with used as (
    {{ label_counts(ref('jurybox', 'stg_spellings'), ref('jurybox', 'stg_gold_rows')) }}
),

-- A gold that was replaced is still read, but has no say in the scale.
label_texts as (
    select * from used
    union
    select label_text, 0, 0 from {{ ref('jurybox', 'stg_gold_looks') }} anti join used using (label_text)
),

recoded as (
    {{ recoded_labels('label_texts', ref('jurybox', 'stg_recodes'), ref('jurybox', 'settings')) }}
)

select
    recoded.label_text,
    recoded.n_answers,
    recoded.n_golds,
    recoded.recoded_text,
    recoded.label_form,
    scale.label_position,
    coalesce(recoded.number, scale.number) as number,
    case
        when settings.has_labels then null
        when label_form in ('1', 'true', 't', 'yes', 'y', 'correct', 'right', 'pass', 'c') then true
        when label_form in ('0', 'false', 'f', 'no', 'n', 'incorrect', 'wrong', 'fail', 'i') then false
    end as means_correct
from recoded
cross join {{ ref('jurybox', 'settings') }} as settings
left join (
    select label_form, min(label_position) as label_position, min(number) as number
    from {{ ref('jurybox', 'scale') }}
    group by all
) as scale using (label_form)
