{# One row per condition, item, judge and call for which `calls` holds. A call takes in both orders of a pair. #}
{% macro judgments_of(calls) -%}
    {%- set sides = ref('jurybox', 'stg_sides') -%}
    with answers as (
        from ({{ without_duplicates(ref('jurybox', 'stg_answers'), ref('jurybox', 'stg_duplicates')) }})
        where {{ calls }}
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
                ['condition', 'item_id', 'judge', 'call_position'],
                sides,
                'min(label_text) as label_text, sum(cost)::decimal(18, 9) as cost, '
                ~ 'bool_or(confidence is null and confidence_text is not null) as has_bad_confidence'
            ) }})
        {%- else -%}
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
        call_position,
        items.item_key,
        items.cluster_key,
        items.gold_position,
        label_position,
        number,
        means_correct,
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
{%- endmacro %}

{% macro all_calls() -%}
    (from {{ ref('jurybox', 'stg_judgments') }} union all from {{ ref('jurybox', 'stg_later_calls') }})
{%- endmacro %}

{# The sizes of vote to try for a row of `panel`. They are odd, so that two labels cannot tie. #}
{% macro vote_sizes() -%}
    range(3, most_repeats + 1, 2)::integer[]
{%- endmacro %}

{# `options` has split, policy and n_repeats. A vote of several calls takes the fewest that are near its best. #}
{% macro with_fewest_repeats(options, figure) -%}
    (
        from (
            from {{ options }}
            qualify
                n_repeats = 1
                or {{ figure }} + (select tolerance from {{ ref('jurybox', 'settings') }})
                >= max({{ figure }}) over (partition by split, policy)
        )
        qualify n_repeats = min(n_repeats) over (partition by split, policy)
    )
{%- endmacro %}
