select
    ratings.*,
    {{ turned_back('label_position') }} as label_position,
    number
from {{ ref('jurybox', 'stg_rating_rows') }} as ratings
inner join {{ ref('jurybox', 'stg_labels') }} on rating_text = label_text
cross join {{ ref('jurybox', 'stg_sides') }}
where label_form is not null
