-- Conditions are ranked on the items they share, or one tried only on easy items would win.
with answered as (
    select distinct condition, item_key
    from {{ ref('jurybox', 'sampled_votes') }}
),

-- A pilot on under half of the items is no candidate.
contenders as (
    select condition
    from answered
    group by condition
    qualify 2 * count(*) >= max(count(*)) over ()
),

marked as (
    select
        condition,
        item_key,
        count(*) over (partition by item_key) = n_contenders as is_shared
    from answered
    inner join (select condition, count(*) over () as n_contenders from contenders) using (condition)
),

overlap as (
    select 4 * count(*) filter (is_shared) < count(*) as is_small
    from marked
)

-- Conditions that were given mostly different items can only be ranked on their own.
select condition, item_key
from marked
where is_shared or (select is_small from overlap)
