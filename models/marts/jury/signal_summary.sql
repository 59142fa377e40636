-- Spearman's rho is the correlation of midranks. Doubled and centred they are whole numbers,
-- so their sums are exact.
with ranks as (
    select
        lower(gold_band) as gold_band,
        lower(signal_band) as signal_band,
        (2 * rank() over (order by gold_position) + count(*) over (partition by gold_position))
        - count(*) over () - 2 as gold_rank,
        (2 * rank() over (order by signal) + count(*) over (partition by signal))
        - count(*) over () - 2 as signal_rank
    from {{ ref('jurybox', 'signal_items') }}
),

sums as (
    select
        count(*) as n_items,
        count(*) filter (gold_band = signal_band) as n_same_band,
        if((
            select bool_or(lower(gold_band) = lower(signal_band)) from {{ ref('jurybox', 'signal_crosstab') }}
        ), count(gold_band = signal_band), 0) as n_banded,
        sum(gold_rank * signal_rank) as covariance,
        sqrt(sum(gold_rank * gold_rank)::double * sum(signal_rank * signal_rank)::double) as spread,
        (select bool_or(is_ordered) or count(*) <= 2 from {{ ref('jurybox', 'scale') }}) as has_order
    from ranks
)

select
    n_items,
    if(has_order, covariance / nullif(spread, 0), null) as spearman_rho,
    n_same_band,
    n_same_band / nullif(n_banded, 0) as band_agreement,
    {{ notes({
        'not has_order': 'No spearman_rho: the scale has no order.',
        'has_order and spread = 0': 'No spearman_rho: the signal or the gold never varies.',
        'n_banded = 0': 'No band_agreement: the difficulty and signal bands have no item or no name in common.',
    }) }} as note
from sums
where n_items > 0
