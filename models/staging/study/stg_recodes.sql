select
    entry.name as from_text,
    entry.value as to_text
from (select unnest(recode) as entry from {{ ref('jurybox', 'settings') }})
