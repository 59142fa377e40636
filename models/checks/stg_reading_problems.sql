with earlier_answers as (
    select source_file, source_row, judge, item_id, unnest(earlier_texts) as label_text, label_text as last_text
    from {{ ref('jurybox', 'stg_answers') }}
    where earlier_texts is not null and not is_failed
),

-- A match that is no label, such as a year, is no second answer.
ambiguous as (
    select source_file, source_row, judge, item_id, last_text, min(earlier.label_text) as earlier_text
    from ({{ recoded_labels('earlier_answers', ref('jurybox', 'stg_recodes'), ref('jurybox', 'settings')) }}) as earlier
    inner join {{ ref('jurybox', 'stg_labels') }} as counted on earlier.last_text = counted.label_text
    where
        earlier.number <> counted.number
        or (
            earlier.label_form <> counted.label_form
            and earlier.label_form in (select scale.label_form from {{ ref('jurybox', 'scale') }} as scale)
        )
    group by all
),

-- A sample of the items is enough to see a factor that reverses the answers.
sampled as (
    select item_id, condition, label_position, number
    from {{ ref('jurybox', 'stg_answers') }}
    where
        not is_failed and (select len(factors) > 0 from {{ ref('jurybox', 'settings') }})
        and item_id in (
            select item_id from {{ ref('jurybox', 'stg_item_values') }}
            where field = 'item'
            order by md5(item_id)
            limit 1000
        )
),

commonest as (
    select label_position, 3 - 2 * row_number() over (order by count(*) desc, label_position asc) as pole
    from sampled
    group by label_position
    qualify pole >= -1
),

leanings as (
    select
        factor, level, level_position, item_id,
        avg(coalesce(number, if(is_ordered, label_position, pole), 0)::decimal(18, 6)) as leaning
    from sampled
    inner join (
        select condition, min(levels_text) as levels_text from {{ ref('jurybox', 'stg_conditions') }} group by all
    ) using (condition)
    inner join {{ ref('jurybox', 'stg_levels') }} using (levels_text)
    left join commonest using (label_position)
    cross join (select bool_or(is_ordered) as is_ordered from {{ ref('jurybox', 'scale') }})
    group by all
)

select
    -- Reading them the other way could move a judge's accuracy by more than the study is ready to give up.
    if(count(*) over (partition by judge) > tolerance * n_answers, 'ambiguous_replies', 'ambiguous_reply') as rule,
    source_file,
    source_row,
    concat(item_id, ', ', judge, ': ', earlier_text, ' and then ', last_text) as example
from ambiguous
inner join (select judge, count(*) as n_answers from {{ ref('jurybox', 'stg_answers') }} group by all) using (judge)
cross join {{ ref('jurybox', 'settings') }}
union all
select 'opposite_levels', null, null, concat(factor, ' ', baseline.level, ' and ', other.level)
from (from leanings where level_position = 1) as baseline
inner join (from leanings where level_position > 1) as other using (factor, item_id)
group by factor, baseline.level, other.level
having count(*) >= 15 and corr(baseline.leaning, other.leaning) * sqrt(count(*)) < -2.5
