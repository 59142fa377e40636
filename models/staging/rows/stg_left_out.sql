{% if var('jurybox_loaded_inputs', false) -%}
    select source_file, source_row, row_text from raw.left_out
{%- else -%}
    select '' as source_file, 0::bigint as source_row, '' as row_text where false
{%- endif %}
