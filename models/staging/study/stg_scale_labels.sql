with labels as (
    select unnest(scale) as label, generate_subscripts(scale, 1) as declared_position, null as is_inferred_graded
    from {{ ref('jurybox', 'settings') }}
    union all
    select unnest(labels), null, is_ordered
    from {{ ref('jurybox', 'stg_inferred_scale') }}
)

select
    label,
    {{ label_form('label', 'label_separator') }} as label_form,
    declared_position,
    coalesce(is_inferred_graded, {{ to_number('label_form') }} is not null) as is_graded
from labels
cross join {{ ref('jurybox', 'settings') }}
