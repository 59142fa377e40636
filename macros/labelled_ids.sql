{#
    Ids in files that go out for labelling. A spreadsheet rewrites an `item_id` that looks like a
    number or a date, so each row also has an `exact_id`, which looks like neither.
#}

{% macro exact_id(item_id) -%}
    ('id:' || {{ item_id }})
{%- endmacro %}

{#
    The item that a row names, from the text of those two cells. Null if they name different items,
    as after an edit to one of them or a sort of only some columns.
#}
{% macro returned_id(item_id, exact_id) -%}
    {%- set typed = unescaped(clean_text(item_id)) -%}
    {%- set exact = "regexp_replace(" ~ clean_text(exact_id) ~ ", '^id:', '')" -%}
    case
        when {{ exact }} is null then {{ typed }}
        when {{ exact }} in ({{ typed }}, {{ clean_text(item_id) }}) or {{ typed }} is null then {{ exact }}
        when {{ could_be_rewritten(exact, typed) }} then {{ exact }}
    end
{%- endmacro %}

{# Whether a spreadsheet could save the text `original` as the text `saved`. #}
{% macro could_be_rewritten(original, saved) -%}
    {%- set month = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*' -%}
    {%- set date = '(?i)[0-9]{1,4}([-/.: t][0-9]{1,6})+z?|[0-9 ./-]*' ~ month ~ '[0-9 ,./-]*' -%}
    coalesce(
        case
            when lower({{ original }}) in ('true', 'false') then lower({{ original }}) = lower({{ saved }})
            when {{ is_same_number(original, saved) }} then true
            when not regexp_full_match({{ original }}, '{{ date }}') then false
            -- A date in the same layout has the same numbers, whatever their order and the century.
            when regexp_replace({{ original }}, '[0-9]+', '0', 'g') = regexp_replace({{ saved }}, '[0-9]+', '0', 'g')
                then {{ date_parts(original) }} = {{ date_parts(saved) }}
            else regexp_matches({{ saved }}, '[0-9][^0-9]|[^0-9][0-9]|^[0-9]{5}$')
        end,
        false
    )
{%- endmacro %}

{# A spreadsheet keeps 15 digits, and may save as few as three when it uses an exponent. #}
{% macro is_same_number(original, saved) -%}
    abs({{ sheet_number(original) }} - {{ sheet_number(saved) }}) <= abs({{ sheet_number(original) }}) * case
        when regexp_matches({{ saved }}, '[eE][+-]') then 5e-3
        when regexp_matches({{ original }}, '[.][0-9]{9}') then 1e-7
        when regexp_full_match({{ saved }}, '[0-9]{16,}') then if(({{ saved }})[-1] = '0', 1e-14, null)
        else 0
    end
{%- endmacro %}

{% macro sheet_number(text) -%}
    if(
        regexp_full_match({{ text }}, '[+-]?[0-9]*[.,]?[0-9]*([eE][+-]?[0-9]+)?'),
        try_cast(replace({{ text }}, ',', '.') as double),
        null
    )
{%- endmacro %}

{% macro date_parts(text) -%}
    list_sort([try_cast(part as bigint) % 2000 for part in regexp_extract_all({{ text }}, '[0-9]+')])
{%- endmacro %}
