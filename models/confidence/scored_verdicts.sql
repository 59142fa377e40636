with policy_votes as (
    select scored_key, item_key, cluster_key, gold_position, label_position, weight, confidence, judge_weight, n_members
    from {{ ref('jurybox', 'stg_judgments') }}
    inner join {{ ref('jurybox', 'chosen_members') }} using (condition, judge)
    inner join {{ ref('jurybox', 'scored_deciders') }} using (condition, policy)
    where split = 'all' and decider <> 'jury' and gold_position is not null
),

verdicts as (
    select scored_key, cluster_key, is_correct, status, n_votes, margin, share, support, confidence
    from {{ ref('jurybox', 'jury_outcomes') }}
    inner join (from {{ ref('jurybox', 'scored_deciders') }} where decider = 'jury') using (condition)
    union all
    select
        scored_key,
        cluster_key,
        coalesce(verdict_position = gold_position, false) as is_correct,
        status,
        n_votes,
        margin,
        share,
        support,
        confidence
    from ({{ policy_verdicts(
        'policy_votes', ['scored_key', 'item_key', 'cluster_key', 'gold_position'], ref('jurybox', 'voting_rules')
    ) }})
),

scores as (
    select
        scored_key,
        cluster_key,
        is_correct,
        status = 'decided' as is_decided,
        n_votes = 1 as is_single_vote,
        unnest(['margin', 'share', 'support', 'confidence']) as score,
        unnest([margin, share, support, if(has_confidence and not is_decided, 0, confidence)]) as score_value
    from verdicts
    cross join {{ ref('jurybox', 'settings') }}
)

select *
from scores
where score_value is not null
