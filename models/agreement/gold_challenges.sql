with labels as (
    select
        item_key,
        gold_position,
        label_position,
        count(*) as n_votes,
        count(distinct condition) as n_conditions,
        sum(log_odds) as backing
    from {{ ref('jurybox', 'stg_judgments') }}
    inner join (from {{ ref('jurybox', 'judge_ranks') }} where split = 'all') using (condition, judge)
    anti join (from {{ ref('jurybox', 'stg_golds') }} where had_second_look) using (item_id)
    where label_position > {{ split_position() }} and gold_position is not null
    group by all
),

items as (
    select
        item_key,
        sum(n_votes)::bigint as n_item_votes,
        coalesce(any_value(n_votes) filter (label_position = gold_position), 0) as n_votes_for_gold,
        coalesce(any_value(backing) filter (label_position = gold_position), 0) as gold_backing
    from labels
    group by all
)

select
    item_key,
    label_position as suggested_position,
    backing > gold_backing as is_outvoted,
    n_item_votes as n_votes,
    n_votes as n_votes_for_suggested,
    n_votes_for_gold,
    n_conditions as n_conditions_for_suggested
from labels
inner join items using (item_key)
where label_position <> gold_position
qualify row_number() over (partition by item_key order by backing desc, labels.n_votes desc, label_position asc) = 1
