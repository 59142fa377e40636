{{ config(post_hook="{{ comment_on_other_columns('A column of `show`.') }}") }}

-- Judges share some errors, such as reading every 2 as a 3. So votes against gold count by how much
-- likelier each judge's answer is under the suggested label, going by that judge's confusion table.
with tables as (
    select
        condition,
        judge,
        gold_position,
        label_position,
        n_items,
        sum(n_items) over (partition by condition, judge, gold_position) as n_of_gold
    from {{ ref('jurybox', 'judge_confusion_counts') }}
    where label_position is not null
),

judges as (
    select
        condition,
        judge,
        (coalesce(sum(n_items) filter (label_position = gold_position), 0) + 1) / (sum(n_items) + 2) as on_chance,
        (1 - on_chance) / (select greatest(count(*) - 1, 1) from {{ ref('jurybox', 'scale') }}) as off_chance
    from tables
    group by condition, judge
),

votes as (
    select condition, judge, item_key, gold_position, suggested_position, label_position
    from {{ ref('jurybox', 'stg_judgments') }}
    inner join {{ ref('jurybox', 'gold_challenges') }} using (item_key)
),

-- Each row of a table is smoothed by five answers at the judge's overall accuracy, and gold's row
-- leaves the item itself out.
ratios as (
    select
        cells.*,
        ln(
            (coalesce(as_suggested.n_items, 0) + 5 * if(label_position = suggested_position, on_chance, off_chance))
            / (coalesce(suggested_totals.n_of_gold, 0) + 5)
            / (as_gold.n_items - 1 + 5 * if(label_position = gold_position, on_chance, off_chance))
            * (as_gold.n_of_gold - 1 + 5)
        )::decimal(18, 9) as log_ratio
    from (select distinct * exclude (item_key) from votes) as cells
    inner join judges using (condition, judge)
    inner join tables as as_gold using (condition, judge, gold_position, label_position)
    left join (select * rename (gold_position as suggested_position) from tables) as as_suggested
        using (condition, judge, suggested_position, label_position)
    left join (select distinct condition, judge, gold_position as suggested_position, n_of_gold from tables)
        as suggested_totals
        using (condition, judge, suggested_position)
),

suspicions as (
    select
        item_key,
        sum(log_ratio)::double as suspicion
    from votes
    inner join ratios using (condition, judge, gold_position, suggested_position, label_position)
    group by all
),

suspects as (
    select
        item_id,
        gold,
        scale.label as suggested_label,
        row_number() over (order by is_outvoted desc, suspicion desc, item_id asc) as suspicion_rank,
        is_outvoted,
        suspicion,
        n_votes,
        n_votes_for_suggested,
        n_votes_for_gold,
        n_conditions_for_suggested
    from {{ ref('jurybox', 'gold_challenges') }}
    inner join suspicions using (item_key)
    inner join {{ ref('jurybox', 'stg_items') }} using (item_key)
    inner join {{ ref('jurybox', 'scale') }} as scale on suggested_position = scale.label_position
)

select *
from suspects
left join {{ ref('jurybox', 'stg_shown') }} using (item_id)
order by suspicion_rank
