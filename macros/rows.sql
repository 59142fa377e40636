{#
    Which rows count, and which way round: the one definition, for the study, a batch and Spark.
    `keys` maps each study key to a list, or to a map of lists.
#}

{# True if a cell has one of the values. '*' is any filled cell, and '' a blank one. #}
{% macro has_value(cell, values) -%}
    {%- set text = clean_text(cell) -%}
    coalesce({% for value in values -%}
        {%- if value in ['*', ''] -%}
            {{ text }} is {{ 'not ' if value }}null
        {%- else -%}
            {{ level_form(text) }} = {{ level_form(sql_text(value)) }}
        {%- endif %} or {% endfor %}false, false)
{%- endmacro %}

{# `marks` maps columns to values, and `names` holds the table's columns in lower case. Others are passed over. #}
{% macro has_marks(marks, names) -%}
    ({% for name, values in marks.items() if name | lower in names %}{{ has_value(sql_name(name), values) }} and {% endfor %}true)
{%- endmacro %}

{% macro has_failed(keys, names) -%}
    ({% for name, values in keys.failed_when.items() if name | lower in names -%}
        {%- set judges = judges_marked_by(name, keys.judge_columns).splitlines() -%}
        {{ has_value(sql_name(name), values) }}
        {% if judges %}and {{ has_value(sql_name(keys.judge[0]), judges) }}{% endif %} or
    {% endfor %}false)
{%- endmacro %}

{# In a wide file, gpt_error is a mark of the column gpt, or else of gpt_score. Each such judge gets a line. #}
{% macro judges_marked_by(name, judges) -%}
    {%- set own = name | lower | replace('.', '_') | replace(' ', '_') -%}
    {%- for judge in judges if own.startswith(judge | lower | replace('.', '_') | replace(' ', '_') ~ '_') -%}
        {{ judge ~ '\n' }}
    {%- else -%}
        {%- for judge in judges if own.startswith((judge | lower | replace('.', '_') | replace(' ', '_')).rsplit('_', 1)[0] ~ '_') -%}
            {{ judge ~ '\n' }}
        {%- endfor -%}
    {%- endfor -%}
{%- endmacro %}

{# True of people's rows among the judgments. #}
{% macro is_rating(raters, names) -%}
    {{ has_marks(raters, names) if raters and not raters | map('lower') | reject('in', names) | list else 'false' }}
{%- endmacro %}

{#
    A `table` with these `columns`, less the rows that `where` and `latest` leave out, and with its cells as
    read_rows gives them. `moment` is the SQL of `latest` as a number. A row whose time cannot be read stays.
#}
{% macro counted_rows(table, columns, keys, moment) -%}
    {%- set names = columns | map('trim') | map('lower') | list -%}
    {%- set rows = read_rows(table, columns, keys) -%}
    {%- if keys.latest and keys.latest[0] | lower in names -%}
        {%- set made = ['(order)'] if keys.contestants and '(order)' not in names else [] -%}
        (
            select {% for name in columns | map('trim') | list + made %}{{ sql_name(name) }}{{ ', ' if not loop.last }}{% endfor %}
            from (
                select
                    *,
                    {{ moment }} is null and {{ clean_text(sql_name(keys.latest[0])) }} is not null as _is_undated,
                    rank() over (
                        partition by
                            {% for name in keys.item if name | lower in names %}{{ clean_text(sql_name(name)) }}, {% endfor %}
                            {% for name in keys.judge + keys.factors + keys.order + keys.repeat if name | lower in names + made -%}
                                {{ level_form(clean_text(sql_name(name))) }},
                            {% endfor -%}
                            {{ is_rating(keys.raters, names) }}
                        order by {{ moment }} desc nulls last
                    ) as _recency
                from {{ rows }} as kept
            ) as ranked
            where _recency = 1 or _is_undated
        )
    {%- else -%}
        {{ rows }}
    {%- endif -%}
{%- endmacro %}

{#
    The rows that `where` keeps. An answer that `failed_when` marks has failed, and a person's is blank.
    With `order_values` the order reads original or swapped. With `contestants`, the original order is the
    alphabetical one, to which the item's own cells are turned. Answers stay as given, beside their `(order)`.
#}
{% macro read_rows(table, columns, keys) -%}
    {%- if keys.where or keys.failed_when or keys.order_values or keys.contestants -%}
        {%- set names = columns | map('trim') | map('lower') | list -%}
        {%- set has_pairs = keys.contestants and not keys.contestants | map('lower') | reject('in', names) | list -%}
        {%- set systems = keys.contestants | map('lower') | list if has_pairs else [] -%}
        {%- set is_turned = contestant(systems[0]) ~ ' > ' ~ contestant(systems[1]) if systems -%}
        (
            select
                {% for column in columns if column != '(order)' -%}
                    {%- set name, cell = column | trim | lower, 'unread.' ~ sql_name(column) -%}
                    {%- set twin = systems and twin_column(name, keys) -%}
                    {%- if name in systems -%}
                        case when {{ is_turned }} then {{ contestant(systems[1 - systems.index(name)]) }} else {{ contestant(name) }} end
                    {%- elif twin and twin in names -%}
                        case when {{ is_turned }} then unread.{{ sql_name(twin) }} else {{ cell }} end
                    {%- elif systems and name in keys.gold | map('lower') -%}
                        {{ named_side(cell, keys, is_turned) }}
                    {%- elif name in keys.label | map('lower') -%}
                        case
                            when {{ has_failed(keys, names) }}
                                then case when not {{ is_rating(keys.raters, names) }} then {{ failure('marked as failed') }} end
                            else {{ named_side(cell, keys, 'false') if systems else cell }}
                        end
                    {%- elif keys.order_values and name in keys.order | map('lower') -%}
                        case
                            when {{ has_value(cell, keys.order_values[:1]) }} then 'original'
                            when {{ has_value(cell, keys.order_values[1:]) }} then 'swapped'
                            else '“' || {{ clean_text(cell) }} || '”'
                        end
                    {%- else -%}
                        {{ cell }}
                    {%- endif %} as {{ sql_name(column | trim) }}{{ ', ' if not loop.last }}
                {%- endfor %}
                {% if keys.contestants -%}
                    , case when {{ is_turned or 'false' }} then 'swapped' else 'original' end as "(order)"
                {%- endif %}
            from {{ table }} as unread
            where {{ has_marks(keys.where, names) }}
        )
    {%- else -%}
        {{ table }}
    {%- endif -%}
{%- endmacro %}

{% macro contestant(name) -%}
    {{ name_form(clean_text('unread.' ~ sql_name(name))) }}
{%- endmacro %}

{# The side that a label names by its slot or by its system, or the other side where the row `is_turned`. #}
{% macro named_side(cell, keys, is_turned) -%}
    case
        {% for side in keys.sides -%}
            {%- set spellings = [side] -%}
            {%- for old, new in keys.recode.items() if new[0] | lower == side | lower %}{% set _ = spellings.append(old) %}{% endfor -%}
            when {{ has_value(cell, spellings) }}
                then case when {{ is_turned }} then {{ sql_text(keys.sides[1 - loop.index0]) }} else {{ sql_text(side) }} end
        {% endfor -%}
        {% for side in keys.sides -%}
            when {{ name_form(clean_text(cell)) }} = {{ contestant(keys.contestants[loop.index0]) }}
                then case when {{ is_turned }} then {{ sql_text(keys.sides[1 - loop.index0]) }} else {{ sql_text(side) }} end
        {% endfor -%}
        else {{ cell }}
    end
{%- endmacro %}

{#
    The column that describes the other contestant as `name` does its own: the other of `lengths`, or a
    shown column or slice whose name differs as answer_b does from answer_a. The contestants' own
    marks are tried first, so that answer_a_1 is not taken for the twin of answer_a_2.
#}
{% macro twin_column(name, keys) -%}
    {%- set lengths, pair = keys.lengths | map('lower') | list, keys.contestants | map('lower') | list -%}
    {%- set names = (keys.show + keys.slices) | map('lower') | list -%}
    {%- if name in lengths -%}
        {{ lengths[1 - lengths.index(name)] }}
    {%- elif name in names and pair -%}
        {%- set words = [pair[0].replace(' ', '_').split('_'), pair[1].replace(' ', '_').split('_')] -%}
        {%- set own = [words[0] | reject('in', words[1]) | join('_'), words[1] | reject('in', words[0]) | join('_')] -%}
        {%- set own = [own[0][-1:], own[1][-1:]] if own[0][:-1] == own[1][:-1] else own -%}
        {%- set twins = [] -%}
        {%- for marks in [own] + side_marks().split() | batch(2) | list if marks[0] and marks[1] -%}
            {%- for mark, other in [marks, marks[::-1]] -%}
                {%- for at in range(name | length) if name[at:].startswith(mark) -%}
                    {%- set before, after = name[:at], name[at + mark | length:] -%}
                    {#- What both systems were given may be numbered too. -#}
                    {%- set is_given = before.rstrip(' _.-').endswith(('prompt', 'question', 'turn', 'round', 'context', 'image')) -%}
                    {%- if before ~ other ~ after in names and (marks == own and not mark.isdigit() or not is_given) -%}
                        {%- set _ = twins.append(before ~ other ~ after) -%}
                    {%- endif -%}
                {%- endfor -%}
            {%- endfor -%}
        {%- endfor -%}
        {{ twins | first | default('') }}
    {%- endif -%}
{%- endmacro %}

{# The words that tell the first of two columns from the second, in pairs. `jurybox init` reads them too. #}
{% macro side_marks() -%}
    a b 1 2 0 1 first second left right
{%- endmacro %}

{#
    What the name of a column says that it marks, or null. `name` is SQL. The last two kinds
    are as often what the judges were asked about.
#}
{% macro mark_kind(name) -%}
    {%- set call = '(parse|parsing|parser|format|api|judge|llm|call|request|http|grader|eval|evaluation|scoring)' -%}
    {%- set kinds = {
        'finish': '.*(finish|stop|done)_?reason',
        'error': '(error|err|exception|timeout|timed_?out|(is_?|was_?)?truncated|(.*_)?' ~ call
            ~ '_?(error|exception|failed|failure|timeout))(_?(message|msg|code|text|flag))?',
        'success': 'parsed|' ~ call ~ '_?(ok|success|succeeded|valid)',
        'status': '(.*_)?(' ~ call ~ '_?)?status(_?code)?',
        'valid': '(is_?)?(valid|current|latest)',
        'withdrawn': '(is_?|was_?)?(deleted|invalid|invalidated|superseded|overridden|excluded|discarded|cancell?ed|skipped)',
        'maybe error': '(.*_)?(error|errored|err|exception|failed|failure|timeout)(_?(message|msg|code|text|flag|type|reason))?',
        'maybe success': '(is_?)?(success|successful|succeeded|ok|completed)',
    } -%}
    case
        {% for kind, pattern in kinds.items() -%}
            when regexp_full_match(translate(lower(trim({{ name }})), ' -', '__'), '(.*[.])?({{ pattern }})') then '{{ kind }}'
        {% endfor -%}
    end
{%- endmacro %}

{# True if a column's name says that it holds what was graded. `name` is SQL. #}
{% macro names_criteria(name) -%}
    regexp_full_match(
        translate(lower(trim({{ name }})), ' -', '__'),
        '(.*[._])?((criterion|criteria|metric|dimension|aspect)(_?name)?|(score|annotation|assessment|feedback|eval|evaluation)_?(name|key))'
    )
{%- endmacro %}

{# True if a cell in a column of that `kind` says that its row failed or does not count. #}
{% macro is_marked(kind, cell) -%}
    {%- set text = 'lower(' ~ clean_text(cell) ~ ')' -%}
    coalesce(case
        when {{ kind }} = 'finish'
            then regexp_matches({{ text }}, 'length|max_?(output_?)?tokens|filter|error|safety|recitation|refusal|timeout|abort')
        when {{ kind }} like '%error' and {{ to_number(text) }} is not null then regexp_full_match({{ text }}, '(1|[45][0-9]{2})([.]0)?')
        when {{ kind }} like '%error' then {{ text }} not in ('false', 'no', 'n', 'f', 'none', 'null', 'nan', 'na', 'n/a', '-', 'ok', '[]', '{}')
        when {{ kind }} = 'status'
            then regexp_matches({{ text }}, 'error|fail|invalid|time.?d?.?out|cancel|abort|incomplete|^[45][0-9]{2}$')
        when {{ kind }} in ('success', 'maybe success', 'valid') then {{ text }} in ('false', 'no', 'n', 'f', '0', '0.0')
        when {{ kind }} = 'withdrawn' then {{ text }} in ('true', 'yes', 'y', 't', '1', '1.0')
    end, false)
{%- endmacro %}
