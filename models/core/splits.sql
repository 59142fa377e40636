with folds as (
    select distinct fold
    from {{ ref('jurybox', 'folds') }}
)

select
    'fold ' || held_out.fold as split,
    held_out.fold as held_out_fold,
    training.fold
from folds as held_out
cross join folds as training
cross join {{ ref('jurybox', 'settings') }}
where if(has_time, training.fold < held_out.fold, training.fold <> held_out.fold)
union all
select 'all', null, fold
from folds
