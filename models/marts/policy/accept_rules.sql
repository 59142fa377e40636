with certified as (
    from {{ ref('jurybox', 'certificate') }} where is_certified
),

verdicts as (
    from {{ ref('jurybox', 'candidate_verdicts') }}
    semi join {{ ref('jurybox', 'certificate') }} using (policy)
    where is_checked
),

held_out as (
    select
        verdict_position,
        gold_position,
        gold,
        count(*) as n_items,
        count(*) filter (is_accepted) as n_accepted,
        sum(label_weight) as weight_total,
        {{ weight_of('is_accepted') }} as weight_accepted
    from {{ ref('jurybox', 'stg_items') }}
    inner join (
        select *, item_key in (select unnest(checked) from certified) as is_accepted from verdicts where not is_refitted
    ) using (item_key)
    group by all
),

as_verdict as (
    select
        verdict_position as label_position,
        sum(n_items)::bigint as n_verdicts,
        sum(weight_accepted) / sum(weight_total) as coverage,
        string_agg(gold || ' (' || n_accepted || ')', ', ' order by n_accepted desc, gold asc)
        filter (gold_position <> verdict_position and n_accepted > 0) as true_labels_lost
    from held_out
    group by all
),

as_gold as (
    select
        gold_position as label_position,
        sum(n_items)::bigint as n_gold,
        coalesce(sum(n_accepted) filter (gold_position <> verdict_position), 0)::bigint as n_lost,
        sum(if(gold_position <> verdict_position, weight_accepted, 0)) / sum(weight_total) as loss_rate
    from held_out
    group by all
),

refitted as (
    select
        verdict_position as label_position,
        {{ weight_of('score_value is not null') }} / nullif({{ weight_of('is_clean') }}, 0) as rule_coverage,
        min(score_value) as lowest_accepted_score,
        min(share) filter (score_value is not null) as lowest_accepted_share,
        min(confidence) filter (score_value is not null and has_factors) as lowest_accepted_confidence
    from (from verdicts where is_refitted)
    left join (select unnest(accepted, recursive := true), len(factors) > 0 as has_factors from certified)
        using (item_key)
    group by all
)

select
    label as verdict,
    coalesce(n_verdicts, 0) as n_verdicts,
    coalesce(sums.n_items, 0) as n_accepted,
    coalesce(sums.n_correct, 0) as n_correct,
    coverage,
    {{ estimate('accuracy', 'accuracy') }},
    lowest_accepted_score,
    true_labels_lost,
    coalesce(n_gold, 0) as n_gold,
    coalesce(n_lost, 0) as n_lost,
    loss_rate,
    {{ notes({'n_accepted = 0': 'No held-out item with this verdict is accepted.'}) }} as note,
    rule_coverage,
    lowest_accepted_share,
    lowest_accepted_confidence
from {{ ref('jurybox', 'scale') }}
left join as_verdict using (label_position)
left join as_gold using (label_position)
left join refitted using (label_position)
left join {{ ref('jurybox', 'accepted_estimates') }} on label_position = verdict_position
where as_verdict.n_verdicts > 0 or as_gold.n_gold > 0
order by label_position
