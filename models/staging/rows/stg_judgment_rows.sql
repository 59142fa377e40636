{%- set mapping = column_mapping() -%}
{%- set columns = answer_columns(mapping.cells, study().get('extract') and sql_text(study().get('extract') | trim)) -%}

select
    judged._source_file as source_file,
    judged._source_row as source_row,
    {{ columns }}
from {{ mapping.judged }} as judged
{% if 'listed.' in columns -%}
    left join {{ mapping.listed }} as listed on {{ mapping.judged_id }} = {{ mapping.listed_id }}
{%- endif %}
