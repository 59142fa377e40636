with votes as (
    select
        policy,
        n_members,
        judge_weight,
        item_key,
        label_position,
        weight,
        confidence,
        has_bad_confidence,
        lacks_an_order
    from {{ ref('jurybox', 'stg_judgments') }}
    inner join {{ ref('jurybox', 'chosen_members') }} using (condition, judge)
    where
        split = 'first third'
        and gold_position is not null
        -- Nothing is accepted unseen on fewer votes than the study's quorum.
        and n_members >= (select quorum from {{ ref('jurybox', 'voting_rules') }})
)

select
    policy,
    n_members,
    cluster_key,
    is_first_third,
    verdict_position,
    verdict_position = gold_position as is_correct,
    support_bucket,
    margin,
    share,
    support,
    confidence
from ({{ screened_verdicts('votes', ['policy', 'item_key'], ref('jurybox', 'voting_rules')) }})
inner join {{ ref('jurybox', 'folds') }} using (item_key)
where obstacle is null
