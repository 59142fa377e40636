select
    policy,
    cluster_key,
    is_first_third,
    verdict_position,
    verdict_position = gold_position as is_correct,
    -- A learned policy's probability stands for these, and for a track record, which would be fitted twice over.
    if(is_learned, null, support_bucket) as support_bucket,
    if(is_learned, null, margin) as margin,
    if(is_learned, null, share) as share,
    if(is_learned, null, support) as support,
    confidence,
    probability
from {{ panel_items() }}
where
    split = 'first third'
    and obstacle is null
    -- Nothing is accepted unseen on fewer votes than the study's quorum.
    and n_members >= (select quorum from {{ ref('jurybox', 'voting_rules') }})
