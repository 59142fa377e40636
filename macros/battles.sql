{# What an answer is worth to the first side. Any label outside the sides is a tie, which is half a win. #}
{% macro battle_result(position) -%}
    case when {{ position }} = side_a then 1 when {{ position }} = side_b then 0 when {{ position }} is not null then 0.5 end
{%- endmacro %}

{# One row per condition, battle and judge. Each order counts once, however often it was asked. #}
{% macro battle_answers() -%}
    select
        condition,
        item_id,
        judge,
        {{ steady_mean('result') }} as result,
        min(result) filter (not is_swapped) as original_result,
        min(result) filter (is_swapped) as swapped_result,
        {{ steady_mean('weight') }} as weight
    from (
        select
            condition,
            item_id,
            judge,
            is_swapped,
            {{ steady_mean(battle_result('label_position')) }} as result,
            {{ steady_mean('weight') }} as weight
        from {{ ref('jurybox', 'stg_answers') }}
        cross join {{ ref('jurybox', 'stg_sides') }}
        where label_position is not null and (select has_contestants from {{ ref('jurybox', 'settings') }})
        group by condition, item_id, judge, is_swapped
    )
    group by condition, item_id, judge
{%- endmacro %}

{#
    One row per battle that people voted on, with the mean of their votes and its weight. A plurality would
    make a narrow lead look like a sure win. A label from a gold column or a label file overrides the raters.
#}
{% macro battle_golds() -%}
    with votes as (
        select distinct item_id, is_rating, rater, is_swapped, {{ battle_result(turned_back('label_position')) }} as result
        from {{ ref('jurybox', 'stg_gold_rows') }}
        inner join {{ ref('jurybox', 'stg_labels') }} using (label_text)
        cross join {{ ref('jurybox', 'stg_sides') }}
        where label_position is not null and (select has_contestants from {{ ref('jurybox', 'settings') }})
    )

    select
        item_id,
        coalesce(avg(result) filter (not is_rating), avg(result))::double as gold,
        if(bool_and(is_rating), avg(is_swapped::integer), null) as share_swapped,
        -- A battle has no gold label, and so no weight, if its only rater's two orders disagree.
        coalesce(min(label_weight), 1) as label_weight
    from votes
    inner join {{ ref('jurybox', 'stg_items') }} using (item_id)
    left join {{ ref('jurybox', 'label_weights') }} using (item_key)
    group by item_id
{%- endmacro %}

{# Each system of the study once, whether it is a `system` or a contestant. #}
{% macro named_systems() -%}
    select system, system_key from {{ ref('jurybox', 'stg_item_systems') }}
    where (select has_system from {{ ref('jurybox', 'settings') }})
    union
    select unnest([system_a, system_b]), unnest([key_a, key_b]) from {{ ref('jurybox', 'stg_item_systems') }}
    where key_a is not null
{%- endmacro %}

{# A judge and a system have the same name if they differ only in case, spaces, hyphens and underscores. #}
{% macro maker_form(name) -%}
    translate({{ name_form(name) }}, ' -_', '')
{%- endmacro %}

{# One row per battle, with its two systems as its id has them. None without `contestants`. #}
{% macro battle_sides(mapping) -%}
    {%- set pair = mapping.cells['contestants'] -%}
    select distinct
        {{ joined_cells(mapping.cells['item']) }} as item_id,
        {{ pair[0] or 'null::varchar' }} as form_a,
        {{ pair[1] or 'null::varchar' }} as form_b
    from {{ mapping.judged }} as judged
    left join {{ mapping.listed }} as listed on {{ mapping.judged_id }} = {{ mapping.listed_id }}
    where {{ 'true' if pair else 'false' }}
{%- endmacro %}
