-- The results of the 20 busiest judges and prompts. The rest count through `judged` in battle_items.
with busiest as (
    select condition, judge, row_number() over (order by n_answers desc, condition asc, judge asc) as feature
    from {{ ref('jurybox', 'panel') }}
    where not is_silenced
    qualify feature <= 20
)

select item_key, feature::tinyint as feature, result::float as result
from ({{ battle_answers() }})
inner join busiest using (condition, judge)
inner join {{ ref('jurybox', 'stg_items') }} using (item_id)
semi join {{ ref('jurybox', 'battle_items') }} using (item_key)
-- Unless only some battles are labelled there is nothing to predict.
where (select count(gold) between 1 and count(*) - 1 from {{ ref('jurybox', 'battle_items') }})
