with tied_counts as (
    select *
    from {{ ref('jurybox', 'jury_vote_counts') }}
    semi join (from {{ ref('jurybox', 'jury_decisions') }} where status = 'tied') using (condition, item_key)
),

tie_breaks as (
    select
        condition,
        item_key,
        label_position as gold_position,
        1 / count(*) over (partition by condition, item_key) as chance
    from ({{ leaders('tied_counts', ['condition', 'item_key'], ref('jurybox', 'voting_rules')) }})
    where preference is not null
    union all
    -- Where every judge changed its mind with the order, the two sides are level.
    select condition, item_key, unnest([side_a, side_b]), 1 / 2
    from tied_counts
    cross join {{ ref('jurybox', 'stg_sides') }}
    group by condition, item_key, side_a, side_b
    having max(label_position) = {{ split_position() }}
)

select
    decisions.*,
    items.cluster_key,
    items.gold_position,
    weights.label_weight,
    coalesce(decisions.verdict_position = items.gold_position, false) as is_correct,
    coalesce(tie_breaks.chance, is_correct::integer) as fair_credit,
    coalesce(gold_votes.n_answers, 0) as n_right_answers
from {{ ref('jurybox', 'jury_decisions') }} as decisions
inner join {{ ref('jurybox', 'stg_items') }} as items on decisions.item_key = items.item_key
inner join {{ ref('jurybox', 'label_weights') }} as weights on decisions.item_key = weights.item_key
left join {{ ref('jurybox', 'jury_vote_counts') }} as gold_votes
    on
        decisions.condition = gold_votes.condition
        and decisions.item_key = gold_votes.item_key
        and items.gold_position = gold_votes.label_position
left join tie_breaks
    on
        decisions.condition = tie_breaks.condition
        and decisions.item_key = tie_breaks.item_key
        and items.gold_position = tie_breaks.gold_position
where items.gold_position is not null
