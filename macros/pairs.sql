{#
    Pairs shown in both orders: the one definition, for the study and for a new batch.
    `rules` has one row, with side_a, side_b (places on the scale) and labels_as_shown.
#}

{# What an `order` cell may say. `jurybox init` reads these too. #}
{% macro original_words() %}original 0 0.0 false no ab normal forward{% endmacro %}
{% macro swapped_words() %}swapped 1 1.0 true yes ba reversed flipped{% endmacro %}

{# Null for a cell that says neither. #}
{% macro is_swapped(text) -%}
    case
        when lower({{ text }}) in ('{{ original_words().split() | join("', '") }}') then false
        when lower({{ text }}) in ('{{ swapped_words().split() | join("', '") }}') then true
    end
{%- endmacro %}

{# Whether a row's texts may be the other way round than gold has them. With `contestants` they are turned already. #}
{% macro shown_order(cells) -%}
    coalesce({{ is_swapped(joined_cells([] if cells['contestants'] else cells['order'])) }}, false)
{%- endmacro %}

{# Aggregates an item's rows to one cell of a `show` column: that of the original order, if there is one. #}
{% macro shown_cell(cell, cells) -%}
    arg_min(nullif({{ cell }}, ''), ({{ shown_order(cells) }}, nullif({{ cell }}, '')))
{%- endmacro %}

{% macro turned_back(position) -%}
    case
        when is_swapped and labels_as_shown and {{ position }} in (side_a, side_b) then side_a + side_b - {{ position }}
        else {{ position }}
    end
{%- endmacro %}

{# The place of a judge's verdict when its two answers disagree. It is no label's, and never wins a vote. #}
{% macro split_position() -%}
    0
{%- endmacro %}

{#
    A judge's answers to a pair, turned back already, as one. `answers` has the keys, label_position,
    weight and confidence, and `aggregates` is more SQL over them. The weight is what the two answers
    would add to the lead as half a vote each.
#}
{% macro combined_orders(answers, keys, rules, aggregates) -%}
    with both_orders as (
        select
            {{ keys | join(', ') }},
            {{ aggregates }},
            count(*) as n_calls,
            count(label_position) as n_valid,
            sum(case when label_position = side_a then 1 when label_position = side_b then -1 else 0 end) as net_for_a,
            min(side_a) as side_a,
            min(side_b) as side_b,
            min(label_position) as lowest_position,
            max(label_position) as highest_position,
            avg(case when label_position is not null then weight end) as mean_weight,
            cast(avg(case when label_position is not null then confidence end) as decimal(18, 9)) as confidence
        from {{ answers }}
        cross join {{ rules }}
        group by {{ keys | join(', ') }}
    )

    select
        *,
        case
            when net_for_a > 0 then side_a
            when net_for_a < 0 then side_b
            when lowest_position = highest_position then lowest_position
            when n_valid > 0 then {{ split_position() }}
        end as label_position,
        cast(mean_weight * case when net_for_a = 0 then n_valid else abs(net_for_a) end / 2 as decimal(18, 9)) as weight
    from both_orders
{%- endmacro %}

{# One place for both sides, for whatever must not depend on the side that a pair is stored on. #}
{% macro either_side(position) -%}
    case when {{ position }} = side_b then side_a else {{ position }} end
{%- endmacro %}
