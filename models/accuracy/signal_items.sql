with bands as (
    select
        unnest(signal_bands, recursive := true),
        generate_subscripts(signal_bands, 1) as band_position
    from {{ ref('jurybox', 'settings') }}
)

select
    items.item_id,
    items.gold,
    items.gold_position,
    items.signal,
    label_weight,
    difficulty as gold_band,
    arg_min(bands.name, bands.band_position) as signal_band
from {{ ref('jurybox', 'stg_items') }} as items
inner join {{ ref('jurybox', 'label_weights') }} using (item_key)
left join {{ ref('jurybox', 'difficulty_bands') }} on items.gold_position = label_position
left join bands on items.signal >= bands.band_from and items.signal < bands.band_to
where items.signal is not null and items.gold is not null
group by all
