select
    condition,
    item_id,
    items.gold,
    scale.label as verdict,
    status,
    if(items.gold_position is not null, coalesce(verdict_position = items.gold_position, false), null) as is_correct,
    n_votes,
    n_answers - n_votes as n_failed,
    margin,
    share,
    support,
    confidence
from {{ ref('jurybox', 'jury_decisions') }}
inner join {{ ref('jurybox', 'stg_items') }} as items using (item_key)
left join {{ ref('jurybox', 'scale') }} as scale on verdict_position = scale.label_position
order by condition, item_id
