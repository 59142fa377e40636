{# The three columns x, x_low and x_high, from a jurybox.stats.Estimate. #}
{% macro estimate(source, name, only_if='true') -%}
    {%- for field, suffix in [('value', ''), ('low', '_low'), ('high', '_high')] -%}
        if({{ only_if }}, {{ source }}.{{ field }}, null) as {{ name }}{{ suffix }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}

{# The sentences whose conditions hold, joined. Null if none does. #}
{% macro notes(sentences) -%}
    nullif(concat_ws(
        ' '
        {%- for condition, sentence in sentences.items() -%}
            , if({{ condition }}, {{ sql_text(sentence) }}, null)
        {%- endfor -%}
    ), '')
{%- endmacro %}
