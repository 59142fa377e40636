with measures as (
    select measure
    from unnest(['score', 'confidence']) as measures (measure)
    cross join {{ ref('jurybox', 'settings') }}
    where
        if(measure = 'score', range_low is not null, has_confidence)
        and {{ catch_term('is_catching') }} and not {{ applies('pairs') }}
),

-- An answer that cannot be cut has no value, and counts as an error.
answers as (
    select
        condition,
        judge,
        measure,
        fold,
        label_weight,
        {{ is_to_catch('folds.gold_position') }} as is_to_catch,
        {{ is_to_catch('label_position') }} as is_flagged,
        case when label_position is not null and weight > 0 then if(measure = 'score', number, confidence::double) end
            as value
    from {{ ref('jurybox', 'stg_judgments') }}
    cross join measures
    inner join {{ ref('jurybox', 'folds') }} as folds using (item_key)
    semi join {{ ref('jurybox', 'choosing_items') }} using (condition, item_key)
    where is_sampled and folds.gold_position is not null
),

levels as (
    select
        split,
        condition,
        judge,
        measure,
        is_flagged,
        value,
        {{ weight_of('is_to_catch') }} as to_catch,
        {{ weight_of('not is_to_catch') }} as others,
        sum(if(is_to_catch, label_weight ** 2, 0)::decimal(18, 9))::double as to_catch_squares,
        sum(if(is_to_catch, 0, label_weight ** 2)::decimal(18, 9))::double as others_squares,
        sum(sum(label_weight)) over (partition by split, condition, judge, measure) as answered
    from answers
    inner join {{ ref('jurybox', 'splits') }} using (fold)
    group by split, condition, judge, measure, is_flagged, value
)

select levels.* exclude (answered)
from levels
inner join {{ ref('jurybox', 'conditions') }} using (condition)
qualify {{ saw_enough('answered', 'max(answered) over (partition by split)') }}
order by
    split, condition_position, judge, measure, is_flagged,
    if(if(measure = 'score', {{ flags_high_scores(ref('jurybox', 'scale')) }}, is_flagged), value, -value)
