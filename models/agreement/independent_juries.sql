{%- set keys = ['condition', 'jury_key', 'label_weight', 'gold_position'] -%}

-- The jury that the same judges would make if their errors were independent given gold: each answer
-- is swapped for one that the same judge gave to a random item with the same gold.
with pool as (
    select
        *,
        -- An answer fills as much of its pool as it weighs.
        sum(label_weight) over (partition by condition, judge, gold_position order by item_key) - label_weight
            as pool_start,
        sum(label_weight) over (partition by condition, judge, gold_position) as pool_weight,
        count(*) over (partition by condition, judge, gold_position) as pool_size
    from {{ ref('jurybox', 'sampled_votes') }}
    where {{ applies('agreement') }}
),

-- About 25,000 juries a condition, within two million votes in all.
repeats as (
    select unnest(range(ceil(least(25000 / count(distinct item_key), 2000000 / count(*)))::bigint)) as draw
    from pool
    having count(*) > 0
),

draws as (
    select
        condition,
        judge,
        gold_position,
        label_weight,
        item_key::bigint * 100000 + draw as jury_key,
        -- Hashed twice, because DuckDB combines the arguments' hashes too simply for them to be independent.
        hash(hash(random_seed, jury_key, judge)) as lot,
        (lot % pool_size::ubigint + (lot >> 44) / 2 ** 20) * pool_weight / pool_size as pool_start
    from pool
    cross join {{ ref('jurybox', 'settings') }}
    cross join repeats
),

swapped_votes as (
    select
        condition,
        gold_position,
        jury_key,
        draws.label_weight,
        label_position,
        weight,
        confidence
    from draws
    asof inner join pool using (condition, judge, gold_position, pool_start)
),

counts as (
    {{ vote_counts('swapped_votes', keys) }}
)

select
    condition,
    {{ share_of('verdict_position = gold_position') }} as independent_accuracy
from ({{ verdicts('counts', keys, ref('jurybox', 'voting_rules')) }})
group by all
