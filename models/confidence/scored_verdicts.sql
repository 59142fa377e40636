with verdicts as (
    select scored_key, cluster_key, is_correct, status, n_votes, margin, share, support, confidence, null as probability
    from {{ ref('jurybox', 'jury_outcomes') }}
    inner join (from {{ ref('jurybox', 'scored_deciders') }} where decider = 'jury') using (condition)
    union all
    select
        scored_key,
        cluster_key,
        coalesce(verdict_position = gold_position, false) as is_correct,
        status,
        n_votes,
        if(is_learned, null, margin),
        if(is_learned, null, share),
        if(is_learned, null, support),
        confidence,
        probability
    from {{ panel_items() }}
    inner join (from {{ ref('jurybox', 'scored_deciders') }} where decider <> 'jury') using (policy)
    where {{ is_described() }}
),

scores as (
    select
        scored_key,
        cluster_key,
        is_correct,
        status = 'decided' as is_decided,
        n_votes = 1 as is_single_vote,
        unnest(['margin', 'share', 'support', 'confidence', 'probability']) as score,
        unnest([margin, share, support, if(has_confidence and not is_decided, 0, confidence), probability])
            as score_value
    from verdicts
    cross join {{ ref('jurybox', 'settings') }}
)

select *
from scores
where score_value is not null
