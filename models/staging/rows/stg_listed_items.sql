{%- set mapping = column_mapping() -%}

select
    listed._source_file as source_file,
    listed._source_row as source_row,
    {{ mapping.listed_id }} as listed_as
from {{ mapping.listed }} as listed
