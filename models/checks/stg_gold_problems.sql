with labels as (
    select
        gold_rows.*,
        label_position,
        number,
        -- What two cells must share to give the same gold.
        if(range_low is null, label_form, coalesce(number::varchar, label_form)) as gold_form,
        case
            when label_position is null and number is null
                then if(range_low is null, 'off_scale_gold', 'out_of_range_gold')
        end as off_rule
    from {{ ref('jurybox', 'stg_gold_rows') }} as gold_rows
    inner join {{ ref('jurybox', 'stg_labels') }} using (label_text)
    cross join {{ ref('jurybox', 'settings') }}
    where label_form is not null
),

conflicts as (
    select item_id from labels where not is_rating group by all having min(gold_form) <> max(gold_form)
),

undrawn as (
    select item_id from {{ ref('jurybox', 'stg_golds') }}
    except
    select item_id from {{ ref('jurybox', 'stg_gold_corrections') }} where value_text is not null and is_drawn
),

problems as (
    select
        if(item_id in (select item_id from conflicts), 'conflicting_gold', off_rule) as rule,
        source_file,
        source_row,
        concat_ws(': ', item_id, label_text) as example
    from labels
    where not is_rating
    union all
    select
        case
            when rater is null then 'blank_judge'
            when off_rule is not null then off_rule
            when count(distinct [label_position, number]) over (partition by item_id, rater, is_swapped) > 1
                then 'conflicting_rating'
            when is_of_crowd then 'shared_rater'
        end,
        source_file,
        source_row,
        case
            when is_of_crowd and off_rule is null then regexp_replace(rater, ' #[0-9]+$', '')
            else concat_ws(': ', item_id, rater, label_text)
        end
    from labels
    where is_rating
    union all
    select 'bad_chance', source_file, source_row, concat_ws(': ', item_id, value_text)
    from {{ ref('jurybox', 'stg_item_values') }}
    where field = 'chance' and value_form is null and item_id in (select item_id from undrawn)
    union all
    select
        case
            when id_problem is not null then id_problem
            when item_id is null or item_id not in (select item_id from {{ ref('jurybox', 'stg_item_values') }})
                then 'unknown_corrected_item'
            when label_origin not in ('gold', 'sample', 'queue', 'audit', 'review', 'correction') then 'bad_origin'
            when chance_text is null then 'corrected_gold'
            when chance is null then 'bad_chance'
            when round_text is not null and {{ to_number('round_text') }} is null then 'bad_round'
            when label_origin = 'correction' then 'corrected_gold'
        end,
        source_file,
        source_row,
        if(id_problem is null, concat_ws(': ', item_id, value_text), id_example)
    from {{ ref('jurybox', 'stg_gold_corrections') }}
    where value_text is not null
),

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
from problems
where rule is not null
union all by name
select 'no_rater_rows' as rule
from {{ ref('jurybox', 'settings') }}
-- People may have labelled only the other criteria.
where
    has_rater_rows and not is_one_criterion
    and not exists (from {{ ref('jurybox', 'stg_gold_rows') }} where is_rating)
union all by name
-- Where answers follow gold in one order and oppose it in the other, they were turned back once too often or never.
select 'order_turned_wrongly' as rule
from orders
having min(correlation) filter (is_swapped) < -0.15 and min(correlation) filter (not is_swapped) > 0.15
