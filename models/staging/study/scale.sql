with listed as (
    select unnest(scale) as label, generate_subscripts(scale, 1) as declared_position, null as is_inferred_graded
    from {{ ref('jurybox', 'settings') }}
    union all
    select unnest(labels), if(is_ordered, generate_subscripts(labels, 1), null), is_ordered
    from {{ ref('jurybox', 'stg_inferred_scale') }}
),

labels as (
    select
        listed.*,
        ordered,
        label_separator,
        {{ label_form('label', 'label_separator') }} as label_form,
        {{ to_number('label_form') }} as own_number,
        coalesce(is_inferred_graded, own_number is not null) as is_graded
    from listed
    cross join {{ ref('jurybox', 'settings') }}
),

positions as (
    select
        *,
        row_number() over (order by declared_position, own_number nulls last, label_form)::integer as label_position,
        coalesce(ordered, bool_and(is_graded) over () and count(*) over () > 2 and label_separator is null)
            as is_ordered
    from labels
)

select
    label,
    label_form,
    label_position,
    is_ordered,
    split_part(label, label_separator, 1) as parent,
    -- An ordered scale of numbers can be read as scores too.
    if(is_ordered and bool_and(own_number is not null) over (), own_number, null) as number,
    is_graded,
    declared_position is not null or own_number is not null as has_own_place
from positions
