-- depends_on: {{ ref('jurybox', 'stg_problems') }}
with labels as (
    select
        scale.*,
        case
            when pass_number is not null then label_position = 2
            when pass_at is not null then label_form = {{ label_form('pass_at', 'label_separator') }}
            when has_order then has_system and label_position = side_a
            else
                count(*) over () = 2
                and label_form in ('pass', '1', 'true', 'yes', 'correct')
                and bool_or(label_form in ('fail', '0', 'false', 'no', 'incorrect')) over ()
        end as is_mark,
        has_order and label_position in (side_a, side_b) as is_side
    from {{ ref('jurybox', 'scale') }} as scale
    cross join {{ ref('jurybox', 'settings') }}
    cross join {{ ref('jurybox', 'stg_sides') }}
    where {{ applies('systems') }} and {{ applies('jury') }}
),

passes as (
    select label, label_position, is_side
    from labels
    qualify is_mark or (is_ordered and bool_or(is_mark) over (order by label_position))
)

select
    'mean' as measure,
    null::integer[] as pass_positions,
    null::varchar[] as pass_labels,
    null::integer[] as tie_positions,
    coalesce(range_low, (select min(number) from labels)) as lowest,
    coalesce(range_high, (select max(number) from labels)) as highest
from {{ ref('jurybox', 'settings') }}
where {{ applies('systems') }} and {{ applies('scores') }}
union all
select
    'pass_rate',
    list(label_position order by label_position),
    list(label order by label_position),
    if(bool_and(is_side), (select list(label_position) from labels where not is_side), null),
    0,
    1
from passes
having count(*) > 0
