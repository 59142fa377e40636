{{ config(post_hook=[
    "{{ comment_on_other_columns('The level of this factor, or the value of this slice.') }}",
    '{{ shell_macros(this.schema) }}',
]) }}

with levels as (
    select
        {% for name in study_names('factors') -%}
            any_value(level) filter (factor = {{ sql_text(name) }}) as {{ sql_name('factor_' ~ name) }},
        {% endfor -%}
        condition
    from {{ ref('jurybox', 'condition_levels') }}
    group by condition
),

items as (
    select
        item_id,
        cluster_id,
        gold,
        {% for name in slice_names() -%}
            {{ sql_name(name) }} as {{ sql_name('slice_' ~ name) }},
        {% endfor -%}
        difficulty
    from {{ ref('jurybox', 'study_items') }}
)

select
    condition,
    item_id,
    judge,
    scale.label,
    judgments.failed_text,
    judgments.is_failed,
    judgments.is_correct,
    judgments.weight::double as weight,
    judgments.confidence::double as confidence,
    judgments.cost::double as cost,
    jury.verdict as jury_verdict,
    jury.is_correct as is_jury_correct,
    items.* exclude (item_id),
    levels.* exclude (condition),
    judgments.number as score,
    reasoning
from {{ ref('jurybox', 'stg_judgments') }} as judgments
inner join items using (item_id)
left join levels using (condition)
left join {{ ref('jurybox', 'stg_reasonings') }} using (condition, item_id, judge)
left join {{ ref('jurybox', 'scale') }} as scale using (label_position)
left join {{ ref('jurybox', 'jury_verdicts') }} as jury using (condition, item_id)
