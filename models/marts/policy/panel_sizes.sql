select
    condition,
    n_members,
    sums.n_items,
    sums.n_correct,
    {{ estimate('accuracy', 'accuracy') }}
from {{ ref('jurybox', 'panel_size_estimates') }}
inner join {{ ref('jurybox', 'conditions') }} using (condition)
order by condition_position, n_members
