select
    gold,
    count(*) as n_items,
    min(signal) as signal_min,
    -- Summed in order, so that two builds agree to the last digit.
    sum(signal * label_weight order by signal, label_weight) / sum(label_weight) as signal_mean,
    max(signal) as signal_max
from {{ ref('jurybox', 'signal_items') }}
group by gold, gold_position
order by gold_position
