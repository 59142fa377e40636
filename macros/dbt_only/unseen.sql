{# Whether the labels speak for a group of items. The few that they need not speak for move a rate by a point at most. #}
{% macro are_spoken_for(is_unseen) -%}
    avg(({{ is_unseen }})::integer) <= 0.01
{%- endmacro %}

{% macro is_unseen() -%}
    item_key in (select unseen.item_key from {{ ref('jurybox', 'unseen_items') }} as unseen)
{%- endmacro %}

{# Two systems that nobody labelled are rated through the others. Two that were labelled only in part are not. #}
{% macro battles_are_spoken_for() -%}
    (
        select {{ are_spoken_for('is_unseen') }}
        from (
            select {{ is_unseen() }} and bool_or(is_scored) over pair as is_unseen
            from {{ ref('jurybox', 'stg_items') }}
            inner join {{ ref('jurybox', 'stg_item_systems') }} using (item_id)
            where key_a <> key_b
            window pair as (partition by least(key_a, key_b), greatest(key_a, key_b))
        )
    )
{%- endmacro %}
