-- Judges split the items when each mostly answered alone, as after a change of judge or in an A/B test. A crowd, none
-- of whom saw a fifth of the items, is left to vote, and a small pilot changes nothing. Prompts split the items when
-- none was asked over four fifths of them.
with answers as (
    select condition, judge, item_key
    from {{ ref('jurybox', 'stg_judgments') }}
    semi join (from {{ ref('jurybox', 'stg_items') }} where is_scored) using (item_key)
    where
        {{ applies('judges') }}
        and (select min(n_answers) from {{ ref('jurybox', 'panel') }})
        < (select count(*) from {{ ref('jurybox', 'stg_items') }})
),

items as (
    select condition, item_key, count(*) = 1 as is_alone, min(judge) as judge
    from answers
    group by condition, item_key
),

judges as (
    select condition, judge, n_items, coalesce(n_alone, 0) as n_alone, n_in_all, n_items / n_in_all as share
    from (select condition, judge, count(*) as n_items from answers group by all)
    left join (select condition, judge, count(*) as n_alone from items where is_alone group by all)
        using (condition, judge)
    inner join (select condition, count(*) as n_in_all from items group by all) using (condition)
)

select
    coalesce(
        bool_and(2 * n_alone > n_items) filter (share >= 0.1) and bool_or(share between 0.2 and 0.8)
        and 2 * sum(n_alone) > (select count(*) from items),
        false
    ) as is_split,
    coalesce(max(n_in_all) <= 0.8 * (select count(distinct item_key) from items), false) as prompts_are_split
from judges
