select
    item::double as item,
    gold,
    topic,
    now() as loaded_at
from {{ source('raw', 'questions') }}
