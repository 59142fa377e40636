with positions as (
    select
        label,
        label_form,
        row_number() over (
            order by declared_position, {{ to_number('label_form') }} nulls last, label_form
        )::integer as label_position,
        count(*) over () as n_labels,
        coalesce(
            settings.ordered,
            bool_and(is_graded) over () and n_labels > 2 and settings.label_separator is null
        ) as is_ordered,
        split_part(label, settings.label_separator, 1) as parent,
        len(settings.difficulty) > 0 as has_own_bands
    from {{ ref('jurybox', 'stg_scale_labels') }}
    cross join {{ ref('jurybox', 'settings') }} as settings
),

own_bands as (
    select
        band.name as difficulty,
        {{ label_form('band.value', 'label_separator') }} as label_form,
        band_position
    from (
        select
            label_separator,
            unnest(difficulty) as band,
            generate_subscripts(difficulty, 1) as band_position
        from {{ ref('jurybox', 'settings') }}
    )
),

banded as (
    select
        positions.*,
        case
            when has_own_bands then own_bands.band_position
            when is_ordered then least(label_position, n_labels + 1 - label_position, 3)
        end as band_order,
        if(has_own_bands, own_bands.difficulty, ['easy', 'medium', 'hard'][band_order]) as difficulty
    from positions
    left join own_bands using (label_form)
)

select
    label,
    label_form,
    label_position,
    is_ordered,
    parent,
    difficulty,
    -- An ordered scale of numbers can be read as scores too.
    if(is_ordered and bool_and({{ to_number('label_form') }} is not null) over (), {{ to_number('label_form') }}, null)
        as number,
    min(band_order) over (partition by difficulty) as difficulty_position
from banded
