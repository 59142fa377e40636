select
    split,
    held_out_fold,
    gold_position as constant_position
from {{ ref('jurybox', 'folds') }}
inner join {{ ref('jurybox', 'splits') }} using (fold)
group by split, held_out_fold, gold_position
qualify row_number() over (partition by split order by count(*) desc, gold_position asc) = 1
