with uses as (
    select
        label_text,
        sum(n_rows) as n_answers,
        0 as n_golds
    from {{ ref('jurybox', 'stg_spellings') }}
    group by all
    union all
    select
        gold_text as label_text,
        0 as n_answers,
        count(*) as n_golds
    from {{ ref('jurybox', 'stg_gold_rows') }}
    group by all
),

spellings as (
    select
        label_text,
        sum(n_answers)::bigint as n_answers,
        sum(n_golds)::bigint as n_golds
    from uses
    where label_text is not null
    group by all
),

recoded as (
    {{ recoded_labels('spellings', ref('jurybox', 'stg_recodes'), ref('jurybox', 'settings')) }}
)

select
    recoded.*,
    case
        when settings.has_labels then null
        when label_form in ('1', 'true', 't', 'yes', 'y', 'correct', 'right', 'pass', 'c') then true
        when label_form in ('0', 'false', 'f', 'no', 'n', 'incorrect', 'wrong', 'fail', 'i') then false
    end as means_correct
from recoded
cross join {{ ref('jurybox', 'settings') }} as settings
