{#- The bundled seed already has the name `items` in dbt, so this model takes it only in the database. -#}
{{ config(alias='items', post_hook="{{ comment_on_other_columns('A column of `slices` or `show`.') }}") }}

with items as (
    select
        item_id,
        gold,
        cluster_id,
        difficulty,
        {% for name in slice_names() -%}
            any_value(slice_value) filter (slice_position = {{ loop.index }}) as {{ sql_name(name) }},
        {% endfor -%}
        signal,
        item_id in (
            select item_id from {{ ref('jurybox', 'stg_gold_corrections') }}
            where value_text is not null and not is_drawn
        ) as is_gold_corrected,
        gold_number as gold_score
    from {{ ref('jurybox', 'stg_items') }}
    left join {{ ref('jurybox', 'difficulty_bands') }} on gold_position = label_position
    left join {{ ref('jurybox', 'stg_item_slices') }} using (item_id)
    group by item_id, gold, cluster_id, difficulty, signal, gold_number
),

origins as (
    select
        item_id,
        label_weight,
        label_origin,
        reviewed_gold is not null as is_reviewed,
        label as replaced_gold,
        replaced_number as replaced_gold_score
    from {{ ref('jurybox', 'stg_items') }}
    left join {{ ref('jurybox', 'label_weights') }} using (item_key)
    left join {{ ref('jurybox', 'stg_golds') }} using (item_id)
    left join {{ ref('jurybox', 'scale') }} on replaced_position = label_position
)

select *
from items
inner join origins using (item_id)
left join {{ ref('jurybox', 'stg_shown') }} using (item_id)
order by item_id
