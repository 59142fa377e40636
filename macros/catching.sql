{# The price of errors: the one definition. With no labels to catch, all of these come down to accuracy. #}

{# True for a gold that is to be caught, and for a verdict that flags its item. #}
{% macro is_to_catch(position) -%}
    coalesce(list_contains({{ catch_term('catch_positions') }}, {{ position }}), false)
{%- endmacro %}

{# Whether a verdict costs nothing. With labels to catch it need only flag the right items. No verdict is an error. #}
{% macro is_served(verdict, gold) -%}
    coalesce(if(
        {{ catch_term('is_catching') }},
        {{ verdict }} > {{ split_position() }} and {{ is_to_catch(verdict) }} = {{ is_to_catch(gold) }},
        {{ verdict }} = {{ gold }}
    ), false)
{%- endmacro %}

{#
    What merit needs, from rows that have label_weight, is_served and is_to_catch: each kind's weight, and its
    sum of squared weights. All can be added up further.
#}
{% macro merit_counts() -%}
    {% for name, condition in {
        'others': 'not is_to_catch',
        'others_served': 'not is_to_catch and is_served',
        'to_catch': 'is_to_catch',
        'caught': 'is_to_catch and is_served',
    }.items() -%}
        {{ weight_of(condition) }} as {{ name }},
        sum(if({{ condition }}, {{ summable('label_weight * label_weight') }}, 0)) as {{ name }}_squares{{ ',' if not loop.last }}
    {% endfor %}
{%- endmacro %}

{% macro summed_merit_counts() -%}
    {% for name in ['others', 'others_served', 'to_catch', 'caught'] -%}
        sum({{ name }}) as {{ name }}, sum({{ name }}_squares) as {{ name }}_squares{{ ',' if not loop.last }}
    {% endfor %}
{%- endmacro %}

{# The share of all the price of errors that rests on the items to catch. #}
{% macro catch_weight() -%}
    ({{ catch_term('miss_cost') }} * to_catch / ({{ catch_term('miss_cost') }} * to_catch + others))
{%- endmacro %}

{# Merit is accuracy with each item to catch counted `miss_cost` times. #}
{% macro merit() -%}
    (({{ catch_term('miss_cost') }} * caught + others_served) / ({{ catch_term('miss_cost') }} * to_catch + others))
{%- endmacro %}

{# Ranks by merit, but a few lucky answers do not outrank a long record: the posterior mean less its error. #}
{% macro cautious_merit(n_errors=1) -%}
    {#- A made-up item has the kind's typical weight. -#}
    {%- set unit = 'coalesce({0}_squares / nullif({0}, 0), 1)' -%}
    {%- set rate = '(({0} / {2} + 1) / ({1} / {2} + 2))' -%}
    {%- set caught = rate.format('caught', 'to_catch', unit.format('to_catch')) -%}
    {%- set served = rate.format('others_served', 'others', unit.format('others')) -%}
    {%- set weight = catch_weight() -%}
    {{ weight }} * {{ caught }} + (1 - {{ weight }}) * {{ served }} - {{ n_errors }} * sqrt(
        {{ weight }} ** 2 * {{ caught }} * (1 - {{ caught }}) / (to_catch / {{ unit.format('to_catch') }} + 3)
        + (1 - {{ weight }}) ** 2 * {{ served }} * (1 - {{ served }}) / (others / {{ unit.format('others') }} + 3)
    )
{%- endmacro %}

{% macro merit_error() -%}
    {%- set variance = 'coalesce(({0}_squares * ({1} - {0}) ** 2 + ({1}_squares - {0}_squares) * {0} ** 2) / nullif({1}, 0) ** 4, 0)' -%}
    sqrt(
        {{ catch_weight() }} ** 2 * {{ variance.format('caught', 'to_catch') }}
        + (1 - {{ catch_weight() }}) ** 2 * {{ variance.format('others_served', 'others') }}
    )
{%- endmacro %}

{# One cluster's 2 by 2 table, in weights. #}
{% macro catch_table() -%}
    {{ weight_of('is_to_catch and is_served') }} as n_caught,
    {{ weight_of('is_to_catch and not is_served') }} as n_missed,
    {{ weight_of('not is_to_catch and not is_served') }} as n_false_alarms,
    {{ weight_of('not is_to_catch and is_served') }} as n_cleared
{%- endmacro %}

{# Lists the kinds of cluster for each of the `keys`, from rows that have only those and a catch_table. #}
{% macro catch_kinds(tables, keys) -%}
    select
        {{ keys }},
        list_sort(list(struct_pack(n_caught, n_missed, n_false_alarms, n_cleared, n_alike))) as kinds
    from (select *, count(*) as n_alike from {{ tables }} group by all)
    group by all
{%- endmacro %}
