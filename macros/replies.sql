{#
    Reading the answer out of a judge's reply: the one definition, for the study, a batch and `jurybox init`.
    A policy file takes the same steps, with the patterns below. DuckDB's regular expressions never
    backtrack, so no reply or pattern can hang a build.
#}

{% macro thinking_tags() %}think|thinking|thought|reasoning|scratchpad{% endmacro %}
{% macro thinking_opens() %}(?:<(?i:{{ thinking_tags() }})>|\[THINK\]){% endmacro %}
{% macro thinking_closes() %}(?:</(?i:{{ thinking_tags() }})>|\[/THINK\]){% endmacro %}

{# What reverses the word after it. The first group is a word of degree, as in "not entirely", and the second a prefix. #}
{% macro negation() -%}
    (?i)(?:\bnot|n['’]t|\bnever|\bcannot)
    {{- '' }}(?: (?:think|believe|feel|say)(?: [a-z]+){1,4}(?: is| was| are|['’]s)| (?:consider|call|find|deem)(?: [a-z]+){1,2})?
    {{- '' }}(?: (?:an?|as|be|been|called|considered|deemed|judged|regarded|seem|look|appear|to|at all))*
    {{- '' }}( (?:[a-z]+ly|quite|100%))?[ *_"]+$|\b(in|un|im|ir|dis|non-?)$
{%- endmacro %}

{# What stands in for the answer of a call that failed. It is on no scale. #}
{% macro failure(cause) -%}
    '(failed: {{ cause }})'
{%- endmacro %}

{% macro is_failure(text) -%}
    starts_with({{ text }}, '(failed: ')
{%- endmacro %}

{# `body` with `name` standing for `value`, which is then written and worked out once. #}
{% macro given(name, value, body) -%}
    list_transform([{{ value }}], lambda {{ name }}: {{ body }})[1]
{%- endmacro %}

{#
    The answers that a reply gives, in order. The last one counts. `fields` holds the study's
    `answer_field`, if it has one, and `patterns` its `extract`.
#}
{% macro reply_answers(text, fields, patterns) -%}
    {%- set reply = without_thinking(clean_text(text), names_thinking(patterns)) -%}
    {%- set parts = given('reply', reply, field_values('reply', fields[0])) if fields else '[' ~ reply ~ ']' -%}
    {%- if patterns -%}
        flatten(list_transform({{ parts }}, lambda part: case
            when {{ is_failure('part') }} then [part]
            else coalesce({% for pattern in patterns %}{{ matched_answers('part', pattern) }}, {% endfor %}[part])
        end))
    {%- else -%}
        {{ parts }}
    {%- endif -%}
{%- endmacro %}

{# Not empty if a pattern looks for the end of the thinking itself, and so must be shown the whole reply. #}
{% macro names_thinking(patterns) -%}
    {%- for tag in thinking_tags().split('|') if tag ~ '>' in patterns | join | lower %}true{% endfor -%}
{%- endmacro %}

{# Some models leave out the opening tag. Thinking that never ends, or that nothing follows, was cut off. #}
{% macro without_thinking(text, is_kept) -%}
    {%- set said -%}
        regexp_replace(
            regexp_replace({{ text }}, '(?s){{ thinking_opens() }}.*?{{ thinking_closes() }}', ' ', 'g'),
            '(?s)^.*{{ thinking_closes() }}', ''
        )
    {%- endset -%}
    {%- set checked -%}
        case
            when said is null or regexp_matches(said, '(?m)^ *{{ thinking_opens() }}') then {{ failure('cut off') }}
            else {{ text if is_kept else 'said' }}
        end
    {%- endset -%}
    case
        when contains({{ text }}, '<') or contains({{ text }}, 'THINK]') then {{ given('said', clean_text(said), checked) }}
        else {{ text }}
    end
{%- endmacro %}

{#
    The field's value in a reply's JSON object, and in each fenced one. A reply with no JSON is its own answer.
    Models leave line breaks in strings and commas at the ends of lists, and capitalise keys as they like.
#}
{% macro field_values(reply, field) -%}
    {%- set pointer = sql_text('/' ~ field | replace('~', '~0') | replace('/', '~1') | replace('.', '/')) -%}
    {%- set mended = "regexp_replace(regexp_replace(" ~ reply ~ ", '[\\x00-\\x1f]', ' ', 'g'), ', *([}\\]])', '\\1', 'g')" -%}
    {%- set value = 'coalesce(try(json_extract_string(object, ' ~ pointer ~ ')), try(json_extract_string('
        ~ name_form('object') ~ ', ' ~ name_form(pointer) ~ ')))' -%}
    {%- set values -%}
        list_filter(
            list_transform(
                [regexp_extract(mended, '\{ *".*\}')] || regexp_extract_all(mended, '```[A-Za-z]* *(\{.*?\}) *```', 1),
                lambda object: {{ clean_text(value) }}
            ),
            lambda found: found is not null
        )
    {%- endset -%}
    case
        when regexp_matches({{ reply }}, '\{\s*"')
            then coalesce(nullif({{ given('mended', mended, values) }}, []), [{{ failure('no answer in its JSON') }}])
        else [{{ reply }}]
    end
{%- endmacro %}

{#
    The first group of each match, with any negation that stands before it. Null if the last match has none.
    Marking the matches is the only way to see what precedes them.
#}
{% macro matched_answers(text, pattern) -%}
    {%- set pieces -%}
        string_split(regexp_replace(
            nfc_normalize(translate({{ text }}, chr(1) || chr(2), '  ')),
            nfc_normalize({{ sql_text(pattern) }}), chr(1) || '\1' || chr(2) || '\0', 'g'
        ), chr(1))
    {%- endset -%}
    {%- set answer = clean_text('split_part(pieces[i], chr(2), 1)') -%}
    {%- set lead = 'right(split_part(pieces[i - 1], chr(2), -1) || split_part(split_part(pieces[i], chr(2), 2), ' ~ answer ~ ', 1), 80)' -%}
    {%- set reversal = 'regexp_extract(' ~ lead ~ ', ' ~ sql_text('(' ~ negation() ~ ')') ~ ", ['whole', 'degree', 'prefix'])" -%}
    {%- set said = given('reversal', reversal, "if(reversal.whole = reversal.prefix, reversal.prefix, 'not' || reversal.degree || ' ')") -%}
    {%- set answers = given('pieces', pieces, 'list_transform(generate_series(2, len(pieces)), lambda i: ' ~ said ~ ' || ' ~ answer ~ ')') -%}
    {{ given('answers', answers, 'if(answers[-1] is not null, list_filter(answers, lambda found: found is not null), null)') }}
{%- endmacro %}
