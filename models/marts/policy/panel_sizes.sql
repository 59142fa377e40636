select
    condition,
    n_members,
    sums.n_items,
    sums.n_correct,
    {{ estimate('accuracy', 'accuracy') }}
from {{ ref('panel_size_estimates') }}
inner join {{ ref('conditions') }} using (condition)
order by condition_position, n_members
