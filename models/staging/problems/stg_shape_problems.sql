-- Problems of raters, pairs and pass marks.
with ratings as (
    select
        source_file,
        source_row,
        case
            when rater is null then 'blank_judge'
            when label_position is null and number is null
                then (
                    select if(range_low is null, 'off_scale_gold', 'out_of_range_gold')
                    from {{ ref('jurybox', 'settings') }}
                )
            when count(distinct [label_position, number]) over (partition by item_id, rater, is_swapped) > 1
                then 'conflicting_rating'
        end as rule,
        concat_ws(': ', item_id, rater, rating_text) as example
    from {{ ref('jurybox', 'stg_rating_facts') }}
),

-- Where answers follow gold in one order and oppose it in the other, they were turned back once too often or never.
orders as (
    select
        is_swapped,
        corr((answers.label_position = side_a)::integer, (golds.gold_position = side_a)::integer) as correlation
    from {{ ref('jurybox', 'stg_answers') }} as answers
    inner join {{ ref('jurybox', 'stg_golds') }} as golds using (item_id)
    cross join {{ ref('jurybox', 'stg_sides') }}
    where answers.label_position in (side_a, side_b) and golds.gold_position in (side_a, side_b)
    group by all
    having count(*) >= 30 and isfinite(correlation)
)

select *
from ratings
where rule is not null
union all by name
select 'no_rater_rows' as rule
where
    (select json_exists(study_json, '$.raters') from {{ ref('jurybox', 'settings') }})
    and not exists (from {{ ref('jurybox', 'stg_rating_rows') }})
union all by name
select 'unknown_side' as rule
from {{ ref('jurybox', 'stg_sides') }}
where (select has_order from {{ ref('jurybox', 'settings') }}) and coalesce(side_a = side_b, true)
union all by name
select 'unknown_pass_mark' as rule, pass_at as example
from {{ ref('jurybox', 'settings') }}
anti join {{ ref('jurybox', 'scale') }} as scale on {{ label_form('pass_at', 'label_separator') }} = scale.label_form
where pass_at is not null and range_low is null
union all by name
select 'order_turned_wrongly' as rule
from orders
having min(correlation) filter (is_swapped) < -0.15 and min(correlation) filter (not is_swapped) > 0.15
union all by name
select 'order_as_factor' as rule, factor as example
from {{ ref('jurybox', 'stg_levels') }}
group by factor
having list_sort(list(distinct lower(level))) in (['original', 'swapped'], ['ab', 'ba']) or lower(factor) = 'swapped'
union all by name
select 'scores_as_labels' as rule
from {{ ref('jurybox', 'stg_labels') }}
where (
    select range_low is null and len(scale) = 0 and has_labels and label_separator is null
    from {{ ref('jurybox', 'settings') }}
)
having
    count(distinct label_form) filter ({{ to_number('label_form') }} is not null) > 10
    and 5 * sum(n_answers + n_golds) filter ({{ to_number('label_form') }} % 1 <> 0) > sum(n_answers + n_golds)
