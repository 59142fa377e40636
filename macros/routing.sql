{#
    Accept or review: the one definition, for certifying, for the study's items and for a new batch.
    `jurybox route` renders these macros without dbt, so they take their tables as arguments.
#}

{# A policy's verdicts, each with the obstacle, if any, that bars it at every threshold. #}
{% macro screened_verdicts(votes, keys, rules) -%}
    with panel_verdicts as (
        {{ policy_verdicts(votes, keys, rules) }}
    ),

    flaws as (
        select
            {{ keys | join(', ') }},
            bool_or(has_bad_confidence) as has_bad_confidence,
            bool_or(lacks_an_order) as lacks_an_order
        from {{ votes }}
        where has_bad_confidence or lacks_an_order
        group by {{ keys | join(', ') }}
    )

    select
        panel_verdicts.*,
        {{ score_bucket('support') }} as support_bucket,
        case
            when needs_every_member and n_answers < n_members then 'missing judges'
            when n_votes < n_answers then 'a failed answer'
            when needs_both_orders and lacks_an_order then 'a missing or failed answer in one order'
            when is_tie then 'a tie'
            when status <> 'decided' then 'no vote has any weight'
            when has_bad_confidence then 'a confidence that is not from 0 to 1'
        end as obstacle
    from panel_verdicts
    left join flaws using ({{ keys | join(', ') }})
    cross join {{ rules }}
{%- endmacro %}

{#
    True for a repeatable `share` of all texts. An md5 is evenly spread hexadecimal, so it is compared
    with the number that lies that share of the way from 0000 to ffff, which needs no cast on any engine.
#}
{% macro is_drawn(text, share) -%}
    md5({{ text }}) < '{{ "%04x" | format((share * 16 ** 4) | round | int) }}'
{%- endmacro %}

{% macro named_score(name) -%}
    case {{ name }}
        when 'margin' then margin
        when 'share' then share
        when 'support' then support
        when 'confidence' then confidence
        when 'track_record' then track_record
    end
{%- endmacro %}

{#
    One row per item of `answers`, which has item_id, judge, is_policy_condition, is_known_judge,
    is_unusable, label_position, weight, confidence, has_bad_confidence and lacks_an_order.
    `tables` maps the names of the models in stored_policy to relations.
#}
{% macro routed(answers, tables) -%}
    with member_votes as (
        select
            answers.*,
            members.judge_weight,
            members.n_members
        from {{ answers }} as answers
        inner join {{ tables.stored_judges }} as members on answers.judge = members.judge
        where answers.is_policy_condition and members.judge_weight is not null
    ),

    screened as (
        {{ screened_verdicts('member_votes', ['item_id'], tables.stored_rule) }}
    ),

    items as (
        select
            item_id,
            bool_or(is_policy_condition) as has_policy_condition,
            min(case when is_policy_condition and not is_known_judge then judge end) as unknown_judge
        from {{ answers }}
        group by item_id
    ),

    attendance as (
        select
            item_id,
            bool_or(is_unusable) as has_unusable_answer,
            list(judge) as judges_present
        from member_votes
        group by item_id
    ),

    reasons as (
        select
            items.item_id,
            scale.label as verdict,
            {{ named_score('policy.score') }} as score_value,
            coalesce(screened.share, 0) as share,
            policy.threshold,
            policy.random_seed,
            case
                when not has_policy_condition then 'another condition than ' || policy.condition
                when unknown_judge is not null then 'a judge that the study does not know: ' || unknown_judge
                when has_unusable_answer then 'two different answers from one judge, or a weight that is no number'
                when screened.item_id is null then 'missing judges: ' || array_to_string(policy.members, ', ')
                when obstacle = 'missing judges' then 'missing judges: ' || array_to_string(
                    list_filter(policy.members, lambda member: not list_contains(judges_present, member)), ', '
                )
                when obstacle is not null then obstacle
                when not policy.is_certified then 'no rule is certified'
            end as barred_for
        from items
        cross join {{ tables.stored_rule }} as policy
        left join screened on items.item_id = screened.item_id
        left join attendance on items.item_id = attendance.item_id
        left join {{ tables.stored_labels }} as scale on screened.verdict_position = scale.label_position
        left join {{ tables.stored_track_records }} as records
            on screened.verdict_position = records.verdict_position and screened.support_bucket = records.support_bucket
    ),

    routes as (
        select
            *,
            coalesce(barred_for is null and {{ reaches('score_value', 'threshold') }}, false) as is_accepted
        from reasons
    )

    select
        item_id,
        verdict,
        case when is_accepted then 'accept' else 'review' end as route,
        case
            when is_accepted then 'meets the certified threshold'
            when barred_for is not null then barred_for
            when score_value is null then 'no value for the certified score'
            else 'below the certified threshold'
        end as reason,
        is_accepted and {{ is_drawn("cast(random_seed as varchar) || ' audit ' || item_id", 1 / 20) }} as is_audit,
        score_value,
        share
    from routes
{%- endmacro %}
