{#
    Accept or review: the one definition, for certifying, for the study's items and for a new batch.
    `jurybox route` renders these macros without dbt, so they take their tables as arguments.
#}

{#
    Each panel's verdict for each value of `key`, with the step at which it stops asking and the obstacle,
    if any, that bars it at every threshold. All members of a policy other than a cascade are in step 1.
    Each of a member's `n_repeats` calls is a vote. `votes` has panel_key and the key. `tables` has rules, members, weights, stops and cuts.
#}
{% macro screened_verdicts(votes, key, tables) -%}
    {%- set keys = ['panel_key', key, 'step', 'is_learned'] -%}
    with steps as (
        select
            panel_key,
            step,
            cast(sum(sum(n_repeats)) over (partition by panel_key order by step) as integer) as n_members,
            step = max(step) over (partition by panel_key) as is_last_step,
            bool_or(needs_every_member) as needs_every_member
        from {{ tables.members }} as members
        group by panel_key, step
    ),

    votes_so_far as (
        select
            votes.panel_key, votes.{{ key }}, votes.judge, votes.label_position, votes.weight, votes.confidence,
            votes.has_bad_confidence, votes.lacks_an_order,
            members.judge_weight, members.is_learned, steps.step, steps.n_members
        from ({{ cut_votes(votes, key, tables.cuts) }}) as votes
        inner join {{ tables.members }} as members
            on votes.panel_key = members.panel_key and votes.judge = members.judge and call_position <= n_repeats
        inner join steps on members.panel_key = steps.panel_key and members.step <= steps.step
    ),

    step_verdicts as (
        select *, case when is_learned then share end as probability
        from ({{ policy_verdicts('votes_so_far', keys, tables.rules, tables.weights) }}) as summed
    ),

    flaws as (
        select
            {{ keys | join(', ') }},
            bool_or(has_bad_confidence) as has_bad_confidence,
            bool_or(lacks_an_order) as lacks_an_order
        from votes_so_far
        where has_bad_confidence or lacks_an_order
        group by {{ keys | join(', ') }}
    ),

    final_verdicts as (
        select
            step_verdicts.*,
            steps.needs_every_member and n_answers < steps.n_members as lacks_a_member,
            needs_both_orders,
            n_votes < least(quorum, steps.n_members) as is_short_of_votes
        from step_verdicts
        cross join {{ tables.rules }} as rules
        inner join steps on step_verdicts.panel_key = steps.panel_key and step_verdicts.step = steps.step
        left join {{ tables.stops }} as stops
            on steps.panel_key = stops.panel_key and steps.step = stops.step and verdict_position = stops.label_position
        where
            is_last_step
            or n_votes >= quorum
            and {{ reaches("case stops.score when 'confidence' then confidence else probability end", 'stops.threshold') }}
        qualify row_number() over (
            partition by step_verdicts.panel_key, step_verdicts.{{ key }} order by step_verdicts.step
        ) = 1
    )

    select
        final_verdicts.*,
        {{ score_bucket('support') }} as support_bucket,
        case
            -- A cascade should not pay for more answers to an item that goes to review anyway.
            when lacks_a_member and not (is_learned and n_votes < n_answers) then 'missing judges'
            when n_votes < n_answers then 'a failed answer'
            when needs_both_orders and lacks_an_order then 'a missing or failed answer in one order'
            when is_tie then 'a tie'
            when is_short_of_votes then 'too few answers'
            when status <> 'decided' then 'no vote has any weight'
            when has_bad_confidence then 'a confidence that is not from 0 to 1'
        end as obstacle
    from final_verdicts
    left join flaws using ({{ keys | join(', ') }})
{%- endmacro %}

{#
    `votes` as their panel's cut reads them. An answer that lacks the measure on which it is cut fails.
    A judge who is 70% sure of an answer that is overturned is 30% sure of the new one.
#}
{% macro cut_votes(votes, key, cuts) -%}
    {%- set value = "case cuts.measure when 'score' then uncut.number else cast(uncut.confidence as double) end" -%}
    select
        panel_key, {{ key }}, judge, call_position, weight, has_bad_confidence, lacks_an_order, label_position,
        cast(case when label_position <> answer_position then 1 - confidence else confidence end as decimal(18, 9))
            as confidence
    from (
        select
            uncut.panel_key, uncut.{{ key }}, uncut.judge, uncut.call_position, uncut.weight, uncut.confidence,
            uncut.has_bad_confidence, uncut.lacks_an_order, cuts.answer_position,
            case
                when cuts.measure is null then uncut.label_position
                when {{ reaches(value, 'cuts.cut_at') }} then cuts.above_position
                when {{ value }} is not null then cuts.below_position
            end as label_position
        from {{ votes }} as uncut
        left join {{ cuts }} as cuts on uncut.panel_key = cuts.panel_key and uncut.label_position = cuts.answer_position
    ) as cut
{%- endmacro %}

{#
    True for a repeatable `share` of all texts. An md5 is evenly spread hexadecimal, so it is compared
    with the number that lies that share of the way from 0000 to ffff, which needs no cast on any engine.
#}
{% macro is_drawn(text, share) -%}
    md5({{ text }}) < '{{ "%04x" | format((share * 16 ** 4) | round | int) }}'
{%- endmacro %}

{% macro audit_share() -%}
    0.05
{%- endmacro %}

{# The chance that an item with this route is put before a person. #}
{% macro label_chance(route) -%}
    cast(case {{ route }} when 'accept' then {{ audit_share() }} else 1 end as double)
{%- endmacro %}

{#
    Once an audit has been labelled, the same lots would pick nothing from what is left. `after_round`
    is then the SQL of its round, which draws them afresh.
#}
{% macro is_audit(is_accepted, after_round=none) -%}
    {%- set again = " || coalesce(' after ' || cast(" ~ after_round ~ " as varchar), '')" if after_round else '' -%}
    {{ is_accepted }}
    and {{ is_drawn("cast(random_seed as varchar) || ' audit ' || item_id" ~ again, audit_share() | float) }}
{%- endmacro %}

{# Rules of earlier formats can use any of these. #}
{% macro named_score(name) -%}
    case {{ name }}
        when 'margin' then margin
        when 'share' then share
        when 'support' then support
        when 'confidence' then confidence
        -- With labels to catch, a learned policy's track record takes the price of a miss out of its odds.
        when 'probability' then coalesce({{ rounded(
            'track_record * probability / (track_record * probability + (1 - track_record) * (1 - probability))'
        ) }}, probability)
        when 'track_record' then {{ track_score() }}
    end
{%- endmacro %}

{# A track record, with its odds multiplied by the stated confidence's factor if the rule has such factors. #}
{% macro track_score() -%}
    case
        when n_factors = 0 then track_record
        else {{ rounded('track_record * factor / (track_record * factor + 1 - track_record)') }}
    end
{%- endmacro %}

{#
    One row per item of `answers`, which has item_id, judge, call_position, is_policy_condition, is_known_judge,
    is_unusable, label_position, number, weight, confidence, has_bad_confidence and lacks_an_order.
    `tables` maps the names of the models in stored_policy to relations. `with_step` adds the step at
    which the item stopped.
#}
{% macro routed(answers, tables, with_step=false) -%}
    with stored_members as (
        select 0 as panel_key, judge, judge_weight, n_repeats, step, is_learned, needs_every_member
        from {{ tables.stored_judges }} as judges
        cross join {{ tables.stored_rule }} as policy
        where judge_weight is not null
    ),

    member_votes as (
        select answers.*, stored_members.panel_key, call_position = n_repeats as is_last_call
        from {{ answers }} as answers
        inner join stored_members on answers.judge = stored_members.judge and call_position <= n_repeats
        where answers.is_policy_condition
    ),

    screened as (
        {{ screened_verdicts('member_votes', 'item_id', {
            'rules': '(select is_ordered, ties, quorum, needs_both_orders from ' ~ tables.stored_rule ~ ')',
            'members': 'stored_members',
            'weights': '(select 0 as panel_key, * from ' ~ tables.stored_weights ~ ')',
            'stops': '(select 0 as panel_key, * from ' ~ tables.stored_stops ~ ')',
            'cuts': '(select 0 as panel_key, * from ' ~ tables.stored_cuts ~ ')',
        }) }}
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
            list(case when is_last_call then judge else '' end) as judges_present
        from member_votes
        group by item_id
    ),

    reasons as (
        select
            items.item_id,
            scale.label as verdict,
            screened.step,
            {{ named_score('policy.score') }} as score_value,
            coalesce(screened.share, 0) as share,
            policy.threshold,
            policy.random_seed,
            case
                when screened.item_id is null then policy.members
                when obstacle = 'missing judges'
                    then list_filter(policy.members, lambda member: not list_contains(judges_present, member))
            end as missing_judges,
            case
                when policy.policy in ('cascade', 'repeated_judge') and has_policy_condition then missing_judges[1]
            end as next_judge,
            case
                when policy.policy = 'constant' then 'no rule is certified'
                when not has_policy_condition then 'another condition than ' || policy.condition
                when unknown_judge is not null then 'a judge that the study does not know: ' || unknown_judge
                when has_unusable_answer then 'two different answers from one judge, or a weight that is no number'
                when next_judge is not null and policy.policy = 'repeated_judge' then 'needs another call to ' || next_judge
                when next_judge is not null then 'passed on to ' || next_judge
                when missing_judges is not null then 'missing judges: ' || array_to_string(missing_judges, ', ')
                when obstacle is not null then obstacle
                when not policy.is_certified then 'no rule is certified'
            end as barred_for
        from items
        cross join {{ tables.stored_rule }} as policy
        left join screened on items.item_id = screened.item_id
        left join attendance on items.item_id = attendance.item_id
        cross join (select count(*) as n_factors from {{ tables.stored_confidences }}) as factors
        cross join (select min(label_position) as constant_position from {{ tables.stored_weights }}) as starts
        left join {{ tables.stored_confidences }} as confidences
            on screened.confidence >= confidence_from and screened.confidence < confidence_to
        left join {{ tables.stored_labels }} as scale
            on case policy.policy when 'constant' then constant_position else screened.verdict_position end = scale.label_position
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
        {{ is_audit('is_accepted') }} as is_audit,
        score_value,
        share,
        next_judge,
        {{ label_chance("case when is_accepted then 'accept' end") }} as label_probability{{ ', step' if with_step }}
    from routes
{%- endmacro %}

{# The rows of `routes` as users get them. In a batch that `is_held`, nothing is accepted. #}
{% macro published_routes(routes, is_held) -%}
    select
        item_id,
        verdict,
        {% if is_held -%}
            'review' as route,
            case route when 'accept' then 'the batch is off' else reason end as reason,
            false as is_audit,
        {%- else -%}
            route, reason, is_audit,
        {%- endif %}
        score_value,
        share,
        next_judge,
        {{ label_chance("'review'" if is_held else 'route') }} as label_probability
    from {{ routes }}
{%- endmacro %}
