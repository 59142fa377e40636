{#- The bundled seed already has the name `items` in dbt, so this model takes it only in the database. -#}
{{ config(alias='items', post_hook="{{ comment_on_other_columns('The value of this slice for the item.') }}") }}

select
    item_id,
    gold,
    cluster_id,
    difficulty,
    {% for name in slice_names() -%}
        any_value(slice_value) filter (slice_position = {{ loop.index }}) as {{ sql_name(name) }},
    {% endfor -%}
    signal
from {{ ref('jurybox', 'stg_items') }}
left join {{ ref('jurybox', 'stg_item_slices') }} using (item_id)
group by item_id, gold, cluster_id, difficulty, signal
order by item_id
