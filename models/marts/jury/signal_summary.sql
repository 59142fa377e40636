-- Spearman's rho is the correlation of midranks. Doubled and centred they are whole numbers,
-- so their sums are exact.
with ranks as (
    select
        lower(gold_band) as gold_band,
        lower(signal_band) as signal_band,
        w,
        2 * sum(w) over (order by gold_position) - sum(w) over (partition by gold_position) - sum(w) over ()
            as gold_rank,
        2 * sum(w) over (order by signal) - sum(w) over (partition by signal) - sum(w) over () as signal_rank
    from (select *, {{ whole_weight() }} as w from {{ ref('jurybox', 'signal_items') }})
),

sums as (
    select
        count(*) as n_items,
        count(*) filter (gold_band = signal_band) as n_same_band,
        if((
            select bool_or(lower(gold_band) = lower(signal_band)) from {{ ref('jurybox', 'signal_crosstab') }}
        ), count(gold_band = signal_band), 0) as n_banded,
        sum(w * (gold_band = signal_band)::integer) / sum(w) filter ((gold_band = signal_band) is not null)
            as same_band_rate,
        sum(w * gold_rank * signal_rank) as covariance,
        sqrt(sum(w * gold_rank * gold_rank)::double * sum(w * signal_rank * signal_rank)::double) as spread,
        (select bool_or(is_ordered) or count(*) <= 2 from {{ ref('jurybox', 'scale') }}) as has_order
    from ranks
)

select
    n_items,
    if(has_order, covariance / nullif(spread, 0), null) as spearman_rho,
    n_same_band,
    if(n_banded > 0, same_band_rate, null) as band_agreement,
    {{ notes({
        'not has_order': 'No spearman_rho: the scale has no order.',
        'has_order and spread = 0': 'No spearman_rho: the signal or the gold never varies.',
        'n_banded = 0': 'No band_agreement: the difficulty and signal bands have no item or no name in common.',
    }) }} as note
from sums
where n_items > 0
