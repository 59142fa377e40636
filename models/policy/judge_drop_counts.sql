with remaining_votes as (
    select
        deciders.decider_key,
        dropped.item_key,
        (panel.n_judges - 1)::integer as n_members,
        1 as judge_weight,
        -- The dropped judge stays as a failed answer, so an item that only it saw is still counted.
        if(votes.judge = dropped.judge, null, votes.label_position) as label_position,
        votes.weight,
        votes.confidence
    from {{ ref('jurybox', 'sampled_votes') }} as dropped
    inner join {{ ref('jurybox', 'panel') }} as panel using (condition, judge)
    inner join {{ ref('jurybox', 'sampled_votes') }} as votes using (condition, item_key)
    inner join {{ ref('jurybox', 'deciders') }} as deciders
        on dropped.condition = deciders.condition and dropped.judge = deciders.decider
    where panel.is_compared and {{ applies('agreement') }}
),

reduced as (
    {{ policy_verdicts('remaining_votes', ['decider_key', 'item_key'], ref('jurybox', 'voting_rules')) }}
),

clusters as (
    select
        condition,
        judge,
        jury.cluster_key,
        count(*) as n_items,
        count(*) filter (jury.is_correct) as n_correct_with,
        count(*) filter (reduced.verdict_position = jury.gold_position) as n_correct_without,
        sum(label_weight) as size,
        max(label_weight) as heaviest,
        {{ weight_of('jury.is_correct') }} as right_a,
        {{ weight_of('reduced.verdict_position = jury.gold_position') }} as right_b,
        right_a as accuracy_with,
        right_b as accuracy_without
    from reduced
    inner join (select decider_key, condition, decider as judge from {{ ref('jurybox', 'deciders') }})
        using (decider_key)
    inner join {{ ref('jurybox', 'jury_outcomes') }} as jury using (condition, item_key)
    group by condition, judge, jury.cluster_key
)

select
    *,
    condition as family
from ({{ cluster_kinds(
    'clusters', ['condition', 'judge'], ['n_correct_with', 'n_correct_without'], ['accuracy_with', 'accuracy_without']
) }})
