{%- set mapping = column_mapping() -%}
{%- set columns = answer_columns(mapping.cells) -%}

select
    judged._source_file as source_file,
    judged._source_row as source_row,
    {{ columns }}
from {{ ref('judgments') }} as judged
{% if 'listed.' in columns -%}
    left join {{ ref('items') }} as listed on {{ mapping.judged_key }} = {{ mapping.listed_key }}
{%- endif %}
