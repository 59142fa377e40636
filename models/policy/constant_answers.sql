with credits as (
    select
        split,
        held_out_fold,
        constant_position,
        {{ is_to_catch('constant_position') }} as flags,
        sum((label_weight * credit)::decimal(24, 15)) as credit
    from {{ ref('jurybox', 'folds') }}
    inner join {{ ref('jurybox', 'constant_credits') }} using (item_key)
    inner join {{ ref('jurybox', 'splits') }} using (fold)
    group by split, held_out_fold, constant_position
),

worths as (
    select *, sum(credit) over (partition by split, flags) * if(flags, {{ catch_term('miss_cost') }}, 1) as worth
    from credits
)

-- The most common gold, unless misses are so dear that flagging everything costs less. At the default price the
-- two cost the same, and rounding must not decide.
select split, held_out_fold, constant_position
from (select *, worth >= (1 - 1e-9) * max(worth) over (partition by split) as is_worthiest from worths)
qualify row_number() over (partition by split order by is_worthiest desc, credit desc, constant_position asc) = 1
