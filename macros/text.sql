{# How users' text is quoted, cleaned and compared. #}

{% macro sql_text(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}

{% macro sql_name(name) -%}
    "{{ name | replace('"', '""') }}"
{%- endmacro %}

{# Trimmed of spaces, including the no-break and ideographic ones. Blank is null. #}
{% macro clean_text(text) -%}
    nullif(trim({{ text }}, '{{ " \t\r\n\u00a0\u3000" }}'), '')
{%- endmacro %}

{#
    A typed cell as text, with no exponent and no zeros that only its type adds: the id 7 stays 7 in a column
    of doubles. A host's tables never pass through Python, so this is intake/spelling.py's rule for numbers again.
#}
{% macro spelled(cell, type) -%}
    {%- set text = cell ~ '::varchar' -%}
    {%- if type in ['DOUBLE', 'FLOAT'] -%}
        case
            when isnan({{ cell }}) then null
            when abs({{ cell }}) >= 1e38 or ({{ cell }} <> 0 and abs({{ cell }}) < 1e-20) then {{ text }}
            when abs({{ cell }}) >= 2 ** 63 then {{ text }}::decimal(38, 0)::varchar
            when {{ cell }} % 1 = 0 then {{ cell }}::bigint::varchar
            when contains({{ text }}, 'e') then rtrim({{ text }}::decimal(38, 37)::varchar, '0')
            else {{ text }}
        end
    {%- elif type.startswith('DECIMAL') and not type.endswith(']') -%}
        regexp_replace({{ text }}, '([.][0-9]*[1-9])0+$|[.]0+$', '\1')
    {%- else -%}
        {{ text }}
    {%- endif -%}
{%- endmacro %}

{% macro unescaped(text) -%}
    regexp_replace({{ text }}, '^''(''*[=+@-])', '\1')
{%- endmacro %}

{# Two names with one form are the same judge or slice value. #}
{% macro name_form(text) -%}
    lower(nfc_normalize({{ text }}))
{%- endmacro %}

{% macro are_both_listed(one, other, names) -%}
    list_has_all(list_transform({{ names }}, lambda listed: {{ name_form('listed') }}), [{{ name_form(one) }}, {{ name_form(other) }}])
{%- endmacro %}

{# 1, 1.0, 1,0, 1.0E+00 and a full-width 1 are one level, and 1,000 is 1000. 4.1 and 4.10 are two, since levels are often versions. #}
{% macro level_form(text) -%}
    {%- set text = "translate(" ~ text ~ ", '０１２３４５６７８９−', '0123456789-')" -%}
    {%- set number = "try_cast(replace(" ~ text ~ ", ',', '.') as double)" -%}
    case
        when regexp_matches({{ text }}, '^-?[0-9]([.,][0-9]+)?[eE][+]0?[0-9]$') and {{ number }} % 1 = 0
            then cast(cast({{ number }} as bigint) as varchar)
        when regexp_matches({{ text }}, '^[1-9][0-9]{0,2}(,[0-9]{3})+$') then replace({{ text }}, ',', '')
        when regexp_matches({{ text }}, '^-?[0-9]+[.,]0+$') then regexp_extract({{ text }}, '^(-?[0-9]+)', 1)
        when regexp_matches({{ text }}, '^-?[0-9]+,[0-9]+$') then replace({{ text }}, ',', '.')
        else {{ name_form(text) }}
    end
{%- endmacro %}

{# As levels, and 3.50 is 3.5. Labels that are paths are compared verbatim. #}
{% macro label_form(text, separator) -%}
    case
        when {{ separator }} is not null then nfc_normalize({{ text }})
        when regexp_matches({{ text }}, '^-?(([0-9]+[.]|0,)[0-9]*[1-9]0+|[0-9]+,[1-9]0)$')
            then rtrim(replace({{ text }}, ',', '.'), '0')
        else {{ level_form(text) }}
    end
{%- endmacro %}

{# Null unless the text is a plain finite number: a bare cast would accept NaN and 1_0. #}
{% macro to_number(text) -%}
    case
        when regexp_matches({{ text }}, '^[+-]?([0-9]{1,99}([.,][0-9]*)?|[.,][0-9]+)([eE](-[0-9]+|[+]?[0-9]{1,2}))?$')
            then try_cast(replace({{ text }}, ',', '.') as double)
    end
{%- endmacro %}

{# A number, or an ISO date as seconds. The cast alone would take the day of 01/02/23 for the year. #}
{% macro to_time(text) -%}
    coalesce({{ to_number(text) }}, if(regexp_matches({{ text }}, '^[0-9]{4}'), epoch(try_cast({{ text }} as timestamptz)), null))
{%- endmacro %}

{# A probability, written as 0.1 or 10%. Null unless above 0 and at most 1. #}
{% macro to_chance(text) -%}
    {%- set number = to_number("rtrim(" ~ text ~ ", '% ')") ~ " / if((" ~ text ~ ")[-1] = '%', 100, 1)" -%}
    if({{ number }} between 1e-12 and 1, {{ number }}, null)
{%- endmacro %}

{# Decimals add up to the same total in any row order. Null unless from 0 to a million. #}
{% macro to_amount(text) -%}
    case
        when {{ to_number(text) }} between 0 and 1000000
            then cast({{ to_number(text) }} as decimal(18, 9))
    end
{%- endmacro %}

{# Null unless from 0% to 100%, or a bare number from 0 to `bare_unit`. #}
{% macro to_confidence(text, bare_unit) -%}
    {%- set number = to_number("rtrim(" ~ text ~ ", '% ')") -%}
    {%- set unit = "(case when right(" ~ text ~ ", 1) = '%' then 100 else " ~ bare_unit ~ " end)" -%}
    case
        when {{ number }} between 0 and {{ unit }} then cast({{ number }} / {{ unit }} as decimal(18, 9))
    end
{%- endmacro %}

{% macro to_cost(text) -%}
    {{ to_amount("trim(" ~ text ~ ", '$€£¥₩ ')") }}
{%- endmacro %}
