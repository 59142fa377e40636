select
    decisions.*,
    items.cluster_key,
    items.gold_position,
    coalesce(decisions.verdict_position = items.gold_position, false) as is_correct,
    coalesce(gold_votes.n_answers, 0) as n_right_answers
from {{ ref('jurybox', 'jury_decisions') }} as decisions
inner join {{ ref('jurybox', 'stg_items') }} as items on decisions.item_key = items.item_key
left join {{ ref('jurybox', 'jury_vote_counts') }} as gold_votes
    on
        decisions.condition = gold_votes.condition
        and decisions.item_key = gold_votes.item_key
        and items.gold_position = gold_votes.label_position
where items.is_scored
