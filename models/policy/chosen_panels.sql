select distinct
    panel_key,
    split,
    held_out_fold,
    policy,
    condition,
    n_members,
    is_learned
from {{ ref('jurybox', 'chosen_members') }}
inner join (select distinct split, held_out_fold from {{ ref('jurybox', 'splits') }}) using (split)
