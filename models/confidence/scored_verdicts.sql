with scores as (
    select
        condition,
        cluster_key,
        is_correct,
        n_votes = 1 as is_single_vote,
        unnest(['margin', 'share', 'support', 'confidence']) as score,
        unnest([margin, share, support, if(has_confidence and status <> 'decided', 0, confidence)]) as score_value
    from {{ ref('jurybox', 'jury_outcomes') }}
    cross join {{ ref('jurybox', 'settings') }}
)

select *
from scores
where score_value is not null
