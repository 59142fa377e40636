select
    listed._source_file as source_file,
    listed._source_row as source_row,
    {{ column_mapping().listed_key }} as listed_as
from {{ ref('items') }} as listed
where (select has_item_file from {{ ref('settings') }})
