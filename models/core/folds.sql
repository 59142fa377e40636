with gold_items as (
    select
        item_key,
        cluster_key,
        cluster_id,
        gold_position,
        time_order,
        -- md5 rather than hash(), which may change with DuckDB's version.
        md5(random_seed || ' cluster ' || cluster_id) as cluster_draw,
        md5(random_seed || ' item ' || item_id) as item_draw
    from {{ ref('jurybox', 'stg_items') }}
    cross join {{ ref('jurybox', 'settings') }}
    where is_scored
),

clusters as (
    select
        cluster_key,
        if(
            (select has_time from {{ ref('jurybox', 'settings') }}),
            ntile(6) over (order by max(time_order) nulls first, cluster_draw),
            -- Dealt within each pattern of gold. Otherwise a label that is common in the training folds
            -- is for that very reason rare in the held-out one, and the constant answer scores too low.
            1 + (row_number() over (order by list_sort(list(gold_position)), cluster_draw) - 1) % 6
        )::integer as fold
    from gold_items
    group by cluster_key, cluster_draw
)

select
    item_key,
    cluster_key,
    gold_position,
    fold,
    fold <= 2 as is_first_third,
    -- Some models repeat the vote for many panels. In a large study they use a sample of about 500,000 judgments.
    row_number() over (order by item_draw) <= ceil(
        500000 * (select count(*) from {{ ref('jurybox', 'stg_items') }})
        / (select sum(n_answers) from {{ ref('jurybox', 'panel') }})
    ) as is_sampled
from gold_items
inner join clusters using (cluster_key)
