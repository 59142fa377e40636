with gold_bands as (
    select distinct
        difficulty as gold_band,
        difficulty_position
    from {{ ref('jurybox', 'difficulty_bands') }}
    where difficulty is not null and exists (from {{ ref('jurybox', 'signal_items') }})
),

signal_bands as (
    select
        band.name as signal_band,
        min(band_position) as band_position
    from (
        select
            unnest(signal_bands) as band,
            generate_subscripts(signal_bands, 1) as band_position
        from {{ ref('jurybox', 'settings') }}
    )
    group by all
)

select
    gold_band,
    signal_band,
    count(item_id) as n_items
from gold_bands
cross join signal_bands
left join {{ ref('jurybox', 'signal_items') }} using (gold_band, signal_band)
group by gold_band, signal_band, difficulty_position, band_position
order by difficulty_position, band_position
