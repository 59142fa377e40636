with checked as (
    select
        verdict,
        gold,
        count(*) as n_items,
        count(*) filter (route = 'accept') as n_accepted,
        min(score_value) filter (route = 'accept') as lowest_score
    from {{ ref('jurybox', 'study_routes') }}
    where gold is not null
    group by all
),

as_verdict as (
    select
        verdict as label,
        sum(n_items)::bigint as n_verdicts,
        min(lowest_score) as lowest_accepted_score,
        string_agg(gold || ' (' || n_accepted || ')', ', ' order by n_accepted desc, gold asc)
        filter (gold <> verdict and n_accepted > 0) as true_labels_lost
    from checked
    group by all
),

as_gold as (
    select
        gold as label,
        sum(n_items)::bigint as n_gold,
        coalesce(sum(n_accepted) filter (gold <> verdict), 0)::bigint as n_lost
    from checked
    group by all
)

select
    label as verdict,
    coalesce(n_verdicts, 0) as n_verdicts,
    coalesce(sums.n_items, 0) as n_accepted,
    coalesce(sums.n_correct, 0) as n_correct,
    n_accepted / n_verdicts as coverage,
    {{ estimate('accuracy', 'accuracy') }},
    lowest_accepted_score,
    true_labels_lost,
    coalesce(n_gold, 0) as n_gold,
    coalesce(n_lost, 0) as n_lost,
    n_lost / n_gold as loss_rate,
    {{ notes({'n_accepted = 0': 'No checking item with this verdict is accepted.'}) }} as note
from {{ ref('jurybox', 'scale') }}
left join as_verdict using (label)
left join as_gold using (label)
left join {{ ref('jurybox', 'accepted_estimates') }} as accepted on label = accepted.verdict
where as_verdict.n_verdicts > 0 or as_gold.n_gold > 0
order by label_position
