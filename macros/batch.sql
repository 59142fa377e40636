{#
    A new batch's answers, as routed takes them. `cells` is as for answer_columns, and `answer` is the
    SQL of what reply_answers reads.
    `tables` is as for routed. Names and labels are matched to the study's as in staging.
#}
{% macro batch_answers(batch, cells, answer, tables) -%}
    with batch_rows as (
        select {{ answer_columns(cells) }}, {{ answer }} as label_text from {{ batch }}
    ),

    known_judges as (
        select judge, {{ name_form('judge') }} as judge_form from {{ tables.stored_judges }}
    ),

    batch_judges as (
        select judge_text, known_judges.judge
        from (select distinct judge_text from batch_rows) as spellings
        inner join known_judges on {{ name_form('judge_text') }} = known_judges.judge_form
    ),

    policy_levels as (
        select spellings.levels_text
        from (select distinct levels_text from batch_rows) as spellings
        cross join {{ tables.stored_rule }} as policy
        where
            {% for _ in cells['factors'] or ['all'] -%}
                {{ 'and ' if not loop.first }}
                {{ level_form('split_part(spellings.levels_text, chr(31), ' ~ loop.index ~ ')') }}
                = {{ level_form('split_part(policy.levels_text, chr(31), ' ~ loop.index ~ ')') }}
            {% endfor %}
    ),

    label_spellings as (
        select distinct label_text from batch_rows
    ),

    batch_labels as (
        {{ scale_places('label_spellings', tables) }}
    ),

    -- An exact duplicate counts once.
    readings as (
        select distinct
            batch_rows.item_id,
            coalesce(batch_judges.judge, batch_rows.judge_text, '(blank)') as judge,
            batch_judges.judge is not null as is_known_judge,
            policy_levels.levels_text is not null as is_policy_condition,
            {% if cells['repeat'] -%}
                {{ call_position(
                    'item_id, coalesce(batch_judges.judge, batch_rows.judge_text), policy_levels.levels_text is not null, '
                    ~ 'batch_rows.is_swapped'
                ) }}
            {%- else %}1{% endif %} as call_position,
            batch_rows.is_swapped,
            {{ turned_back('batch_labels.label_position') }} as label_position,
            -- Two scores on one side of the pass mark are one answer, unless scores are cut.
            case when n_score_cuts > 0 then batch_labels.number end as number,
            {{ to_amount('weight_text') }} as weight,
            {{ to_confidence('confidence_text', 'confidence_unit') }} as confidence,
            confidence_text is not null as states_confidence
        from batch_rows
        cross join (select confidence_unit, side_a, side_b, labels_as_shown from {{ tables.stored_rule }}) as rule
        cross join (select count(*) as n_score_cuts from {{ tables.stored_cuts }} where measure = 'score') as cuts
        left join batch_judges on batch_rows.judge_text = batch_judges.judge_text
        left join policy_levels on batch_rows.levels_text = policy_levels.levels_text
        left join batch_labels on batch_rows.label_text = batch_labels.label_text
    ),

    checked_readings as (
        select
            item_id,
            judge,
            call_position,
            is_known_judge,
            is_policy_condition,
            count(*) > 1 or (min(weight) is null and min(label_position) is not null) as is_unusable,
            -- An answer in an unknown order cannot be turned back, so it fails.
            case when is_swapped is not null then min(label_position) end as label_position,
            min(number) as number,
            coalesce(min(weight), 0) as weight,
            min(confidence) as confidence,
            bool_or(states_confidence and confidence is null) as has_bad_confidence
        from readings
        group by item_id, judge, call_position, is_known_judge, is_policy_condition, is_swapped
    )

    select
        item_id, judge, call_position, is_known_judge, is_policy_condition, is_unusable, weight, confidence,
        has_bad_confidence,
        case when not is_unusable then label_position end as label_position,
    {% if cells['order'] -%}
        cast(null as double) as number,
        n_valid < 2 as lacks_an_order
        from ({{ combined_orders(
            'checked_readings',
            ['item_id', 'judge', 'call_position', 'is_known_judge', 'is_policy_condition'],
            tables.stored_rule,
            'bool_or(is_unusable) as is_unusable, bool_or(has_bad_confidence) as has_bad_confidence'
        ) }}) as both_orders
    {%- else -%}
        number,
        false as lacks_an_order
        from checked_readings
    {%- endif %}
{%- endmacro %}

{# Each label_text of `spellings` that does not stand for a blank, with its place on the study's scale if it has one. #}
{% macro scale_places(spellings, tables) -%}
    select recoded.label_text, recoded.number, scale.label_position
    from ({{ recoded_labels(spellings, tables.stored_recodes, tables.stored_rule) }}) as recoded
    left join {{ tables.stored_labels }} as scale
        on {{ label_form('scale.label', 'recoded.label_separator') }} = recoded.label_form
    where recoded.recoded_text is not null
{%- endmacro %}
