-- The answers of the 60 busiest judges and prompts. The rest count through `judged` in system_items.
with busiest as (
    select condition, judge, row_number() over (order by n_answers desc, condition asc, judge asc) as feature
    from {{ ref('jurybox', 'panel') }}
    -- With every item labelled there is nothing to predict.
    where not is_silenced and exists (from {{ ref('jurybox', 'system_items') }} where gold is null)
    qualify feature <= 60
)

select
    item_key,
    feature::tinyint as feature,
    -- A score says more than whether it passes.
    coalesce(number, {{ measured_answer() }})::float as answer
from {{ ref('jurybox', 'stg_judgments') }}
inner join busiest using (condition, judge)
cross join {{ ref('jurybox', 'measures') }}
where not is_failed and measure = (select min(measure) from {{ ref('jurybox', 'measures') }})
