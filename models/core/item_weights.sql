-- For figures that need no gold. Unlabelled items fill in what uneven labels leave out, so each item counts once.
-- A study with next to none of them is itself the uneven sample. A review of its gold has no part in that.
with draws as (
    select item_key, weight, sum(weight::decimal(38, 12)) over ()::double / count(*) over () as mean_weight
    from (select unnest(item_keys) as item_key, unnest(weights) as weight from {{ ref('jurybox', 'label_estimates') }})
)

select
    item_key,
    if(
        weight is not null and 20 * count(weight) over () >= 19 * count(*) over (),
        greatest(round(65536 * weight / mean_weight), 1) / 65536,
        1
    ) as item_weight
from {{ ref('jurybox', 'stg_items') }}
left join draws using (item_key)
