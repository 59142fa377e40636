with recoded as (
    {{ recoded_labels(ref('jurybox', 'stg_label_texts'), ref('jurybox', 'stg_recodes'), ref('jurybox', 'settings')) }}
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
