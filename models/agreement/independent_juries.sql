-- The jury that the same judges would make if their errors were independent given gold: each answer
-- is swapped for one that the same judge gave to a random item with the same gold.
with pool as (
    select
        *,
        row_number() over (partition by condition, judge, gold_position order by item_key) - 1 as pool_index,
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
        item_key::bigint * 100000 + draw as jury_key,
        -- Hashed twice, because DuckDB combines the arguments' hashes too simply for them to be independent.
        (hash(hash(random_seed, jury_key, judge)) % pool_size::ubigint)::bigint as pool_index
    from pool
    cross join {{ ref('jurybox', 'settings') }}
    cross join repeats
),

swapped_votes as (
    select
        condition,
        gold_position,
        jury_key,
        label_position,
        weight,
        confidence
    from draws
    inner join pool using (condition, judge, gold_position, pool_index)
),

counts as (
    {{ vote_counts('swapped_votes', ['condition', 'jury_key', 'gold_position']) }}
)

select
    condition,
    count(*) filter (verdict_position = gold_position) / count(*) as independent_accuracy
from ({{ verdicts('counts', ['condition', 'jury_key', 'gold_position'], ref('jurybox', 'voting_rules')) }})
group by all
