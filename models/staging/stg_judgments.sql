with answers as (
    {{ without_repeats(ref('jurybox', 'stg_answers'), ref('jurybox', 'stg_repeats')) }}
),

judgments as (
    {% if study_names('order') -%}
        select
            * exclude (n_valid),
            null::double as number,
            null::boolean as means_correct,
            n_valid = 0 as is_failed,
            n_valid < 2 as lacks_an_order
        from ({{ combined_orders(
            'answers',
            ['condition', 'item_id', 'judge'],
            ref('jurybox', 'stg_sides'),
            'min(label_text) as label_text, sum(cost)::decimal(18, 9) as cost, '
            ~ 'bool_or(confidence is null and confidence_text is not null) as has_bad_confidence'
        ) }})
    {%- else -%}
        -- depends_on: {{ ref('jurybox', 'stg_sides') }}
        select
            *,
            1 as n_calls,
            false as lacks_an_order,
            confidence is null and confidence_text is not null as has_bad_confidence
        from answers
    {%- endif %}
)

select
    condition,
    item_id,
    judge,
    items.item_key,
    items.cluster_key,
    items.gold_position,
    label_position,
    number,
    is_failed,
    if(is_failed, label_text, null) as failed_text,
    -- Null without a gold label. A failed answer is wrong.
    if(
        items.gold_position is not null or not (select has_labels from {{ ref('jurybox', 'settings') }}),
        coalesce(means_correct, label_position = items.gold_position, false),
        null
    ) as is_correct,
    weight,
    confidence,
    has_bad_confidence,
    cost,
    n_calls::integer as n_calls,
    lacks_an_order
from judgments
inner join {{ ref('jurybox', 'stg_items') }} as items using (item_id)
