with verdicts as (
    select
        scored_key, cluster_key, label_weight, is_correct, status, n_votes, margin, share, support, confidence,
        null as probability
    from {{ ref('jurybox', 'jury_outcomes') }}
    inner join (from {{ ref('jurybox', 'scored_deciders') }} where decider = 'jury') using (condition)
    union all
    select
        scored_key,
        cluster_key,
        label_weight,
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
)

{{ scored_verdicts('verdicts', 'scored_key', 'probability') }}
