-- A basis is left out where it would be the same as `current`.
with items as (
    select *, coalesce(review_factor, 1) as factor
    from {{ ref('jurybox', 'stg_items') }}
    inner join {{ ref('jurybox', 'label_weights') }} using (item_key)
    inner join (select item_id, first_gold, is_by_lot from {{ ref('jurybox', 'stg_golds') }}) using (item_id)
    left join {{ ref('jurybox', 'stg_reviews') }} using (item_id)
    where gold_position is not null
),

bases as (
    select
        'first labels' as basis,
        item_key,
        -- Without a review's factors, even weights are 1 again.
        round(1024 * label_weight / factor / (
            (sum((label_weight / factor)::decimal(38, 12)) over ())::double / count(*) over ()
        )) / 1024 as weight,
        [first_gold['label_position']] as golds,
        golds <> [gold_position] as is_different
    from items
    union all
    select
        'strict',
        item_key,
        label_weight,
        [gold_position, coalesce(replaced_position, gold_position)],
        replaced_position <> gold_position
    from items
    union all
    select 'without ties', item_key, if(is_by_lot, null, label_weight), [gold_position], is_by_lot
    from items
),

differing as (
    -- A window with a filter takes quadratic time.
    select *, count(nullif(is_different, false)) over (partition by basis) as n_different
    from bases
    qualify n_different > 0
)

select basis, item_key, greatest(weight, 1 / 65536) as label_weight, golds, n_different
from differing
where weight is not null
union all
select 'current', item_key, label_weight, [gold_position], 0
from items
where exists (from differing)
