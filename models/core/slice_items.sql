select
    slice_key,
    unnest(item_keys) as item_key
from {{ ref('jurybox', 'slices') }}
