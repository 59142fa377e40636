{{ config(post_hook="{{ comment_on_other_columns('The measure under this condition, if it has such items.') }}") }}

with measures as (
    select
        slice_key,
        slice,
        slice_value,
        condition,
        unnest(['individual_accuracy', 'jury_accuracy', 'jury_gain']) as measure,
        unnest([individual_accuracy, jury_accuracy, jury_gain]) as figure
    from {{ ref('jurybox', 'jury_accuracy') }}
    inner join {{ ref('jurybox', 'slices') }} using (slice, slice_value)
    -- PIVOT takes its columns from the rows, so every condition needs one even without figures.
    union all by name
    select condition
    from {{ ref('jurybox', 'conditions') }}
)

select * exclude (slice_key)
from (pivot measures on condition using any_value(figure) group by slice_key, slice, slice_value, measure)
where slice_key is not null
order by slice_key, measure
