{# Several calls of one judge on one item: the one definition, for the study and for a new batch. #}

{# The end of a name such as gpt_run2, where `repeat` names the judges' own column. `jurybox init` reads it too. #}
{% macro call_suffix() -%}
    (?i)(^|[ _./(-]+)((re)?run|sample|rep|repeat|trial|seed|call|#)[ _#-]*[0-9]+[)]?$
{%- endmacro %}

{% macro without_call_suffix(name) -%}
    coalesce(nullif(regexp_replace({{ name }}, '{{ call_suffix() }}', ''), ''), case when {{ name }} is not null then 'all' end)
{%- endmacro %}

{#
    A blank is a call like any other, and the first. Shorter names come first, so that run 2 precedes run 10.
    Each order of a pair is counted apart, since a log may give the two orders different numbers.
#}
{% macro call_position(keys) -%}
    cast(dense_rank() over (partition by {{ keys }} order by length(repeat_text), lower(repeat_text)) as integer)
{%- endmacro %}

{# The most calls of one judge that a policy or the curve takes. #}
{% macro max_repeats() -%}
    10
{%- endmacro %}
