-- depends_on: {{ ref('jurybox', 'stg_problems') }}
-- An item is as difficult as its gold label. Unless the study names bands of its own, the two ends
-- of an ordered scale are easy, their neighbours are medium, and the rest is hard.
with labels as (
    select
        label,
        label_position,
        is_ordered,
        least(label_position - 1, count(*) over () - label_position) as steps_from_an_end,
        -- The place of the label among those that the study's `difficulty` lists.
        list_position(
            list_transform(own_bands, lambda band: {{ label_form('band.value', 'label_separator') }}), label_form
        ) as own_position,
        own_bands
    from {{ ref('jurybox', 'scale') }}
    cross join (select difficulty as own_bands, label_separator from {{ ref('jurybox', 'settings') }})
)

select
    label,
    label_position,
    case
        when len(own_bands) > 0 then own_bands[own_position].name
        when not is_ordered then null
        when steps_from_an_end = 0 then 'easy'
        when steps_from_an_end = 1 then 'medium'
        else 'hard'
    end as difficulty,
    min(coalesce(own_position, steps_from_an_end)) over (partition by difficulty) as difficulty_position
from labels
