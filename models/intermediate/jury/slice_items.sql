select
    slice_key,
    unnest(item_ids) as item_id
from {{ ref('slices') }}
