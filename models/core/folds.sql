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
            -- By the cluster alone, so that adding or correcting a label moves no other item.
            1 + ('0x' || left(cluster_draw, 8))::bigint % 6
        )::integer as fold
    from gold_items
    group by cluster_key, cluster_draw
)

select
    item_key,
    cluster_key,
    gold_position,
    label_weight,
    fold,
    -- Some models repeat the vote for many panels. In a large study they use a sample of about 500,000 judgments.
    row_number() over (order by item_draw) <= ceil(
        500000 * (select count(*) from {{ ref('jurybox', 'stg_items') }})
        / (select sum(n_answers) from {{ ref('jurybox', 'panel') }})
    ) as is_sampled,
    row_number() over (order by item_draw) <= 50000 as is_certifying
from gold_items
inner join clusters using (cluster_key)
inner join {{ ref('jurybox', 'label_weights') }} using (item_key)
