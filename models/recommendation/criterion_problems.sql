-- Criteria that are only a slice get one recommendation and one calibration, which may suit none of them.
with criteria as (
    from {{ ref('jurybox', 'slices') }}
    where {{ names_criteria('slice') }}
),

merits as (
    select slice_key, condition, judge, accuracy as merit
    from {{ ref('jurybox', 'judge_slice_estimates') }}
    where not {{ scores_decide() }}
    union all
    select slice_key, condition, decider, figures.pearson
    from {{ ref('jurybox', 'score_estimates') }}
    inner join {{ ref('jurybox', 'deciders') }} using (decider_key)
    where {{ scores_decide() }} and decider <> 'jury'
),

judges as (
    select slice, slice_value, judge, arg_max(merit, (merit.value, condition)) as merit
    from merits
    inner join criteria using (slice_key)
    where merit.low is not null
    group by all
),

best as (
    select slice, slice_value, judge as leader, merit as top
    from judges
    qualify row_number() over (partition by slice, slice_value order by merit.value desc, judge asc) = 1
),

-- The judge that leads on one criterion is well behind on another.
disputed as (
    select slice
    from best
    inner join judges using (slice, slice_value)
    where merit.value < top.low and merit.high < top.value and judge in (select winners.leader from best as winners)
),

leaders as (
    select slice, concat(leader, ' is best on ', string_agg(slice_value, ', ' order by slice_value)) as example
    from best
    semi join disputed using (slice)
    group by slice, leader
),

errors as (
    select slice, slice_value, figures.mean_error as error
    from {{ ref('jurybox', 'score_estimates') }}
    inner join criteria using (slice_key)
    where decider_key = 0
),

calibrations as (
    select
        slice,
        format('calibrated scores are {:.2f} too {} on ', abs(error.value), if(error.value < 0, 'low', 'high'))
        || slice_value as example
    from errors
    qualify
        max(error.low) over (partition by slice) > min(error.high) over (partition by slice)
        and error.value in (min(error.value) over (partition by slice), max(error.value) over (partition by slice))
),

listed as (
    select
        'criteria_disagree' as rule,
        array_to_string(list_sort(list(example))[:8], '; ') as examples,
        min(slice) as slice
    from (
        select * from leaders
        union all by name
        select * from calibrations
    )
    having count(*) > 0
)

select
    severity,
    rule,
    is_doubt,
    0::bigint as n_rows,
    concat(judgments_name, ': ', cause, ' (', examples, '). ', replace(fix, 'COLUMN', slice)) as message
from listed
inner join {{ ref('jurybox', 'problem_rules') }} using (rule)
cross join {{ ref('jurybox', 'settings') }}
