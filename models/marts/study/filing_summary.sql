with labels as (
    select
        count(*) as n_folders,
        count(*) filter (n_items > 0) as n_folders_in_use,
        sum(n_items)::bigint as n_replayed
    from {{ ref('jurybox', 'labels') }}
)

select
    left(study_json ->> '$.filing.replay_from', 10) as replay_from,
    (study_json ->> '$.filing.n_documents')::bigint as n_documents,
    n_replayed,
    (study_json ->> '$.filing.n_name_only')::bigint as n_name_only,
    (study_json ->> '$.filing.n_unreadable')::bigint as n_unreadable,
    n_folders,
    n_folders_in_use
from {{ ref('jurybox', 'settings') }}
cross join labels
where kind = 'filing'
