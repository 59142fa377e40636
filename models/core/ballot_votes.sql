select
    condition,
    item_key as ballot_key,
    judge,
    call_position,
    label_position,
    if({{ applies('score_choices') }}, number, null) as number,
    weight,
    confidence,
    has_bad_confidence,
    lacks_an_order,
    n_calls,
    coalesce(cost, mean_cost::decimal(18, 9)) as cost
from {{ all_calls() }}
semi join (from {{ ref('jurybox', 'ballots') }} where item_key = ballot_key) using (condition, item_key)
inner join {{ ref('jurybox', 'panel') }} using (condition, judge)
where call_position <= most_repeats
