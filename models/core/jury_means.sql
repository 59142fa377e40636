select
    condition,
    item_key,
    -- Added as decimals and rounded, so that equal means are equal numbers in any row order.
    round(sum((number * weight)::decimal(30, 12))::double / nullif(sum(weight) filter (number is not null), 0), 10)
        as number
from {{ ref('jurybox', 'stg_judgments') }}
where {{ applies('scores') }}
group by all
