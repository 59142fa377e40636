with asked as (
    select distinct item_key
    from {{ ref('jurybox', 'stg_judgments') }}
    semi join {{ ref('jurybox', 'recommended_members') }} using (condition, judge)
    semi join {{ ref('jurybox', 'left_out_ratings') }} using (item_key)
    -- Raters who give scores are matched on scores, and a policy that was chosen to catch gives none.
    where {{ scores_decide() }} or not {{ applies('score_choices') }}
)

select
    item_key,
    verdict_position as label_position,
    if({{ applies('score_choices') }}, scores.score, scale.number) as number
from {{ ref('jurybox', 'recommended_outcomes') }}
full join {{ ref('jurybox', 'recommended_scores') }} as scores using (item_key)
left join {{ ref('jurybox', 'scale') }} as scale on verdict_position = scale.label_position
semi join asked using (item_key)
