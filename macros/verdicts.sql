{#
    From votes to verdicts: the one definition, for the jury, every policy and routing.
    `keys` are the columns that identify one decision.
#}

{#
    `votes` has the keys, label_position (null for a failed answer), weight and confidence. An answer that
    backs several labels has a row for each, and counts as an answer where `is_own_label`.
#}
{% macro vote_counts(votes, keys, is_own_label='true') -%}
    select
        {{ keys | join(', ') }},
        label_position,
        count(case when {{ is_own_label }} then 1 end) as n_answers,
        -- A failed answer is no vote, so it cannot pull the jury toward any label.
        cast(sum(case when label_position is null then 0 else weight end) as decimal(18, 9)) as weight,
        cast(sum(confidence) as double) / nullif(count(confidence), 0) as confidence
    from {{ votes }}
    group by {{ keys | join(', ') }}, label_position
{%- endmacro %}

{# A label is a weighted median if the halfway point of the total weight lies within its own. #}
{% macro is_median(weight, weight_so_far, total) -%}
    {{ total }} between 2 * ({{ weight_so_far }} - {{ weight }}) and 2 * {{ weight_so_far }}
{%- endmacro %}

{#
    `counts` comes from vote_counts. `rules` has one row, with is_ordered, ties and quorum.
    A leader is a weighted median on an ordered scale and a heaviest label otherwise. Leaders get a
    preference, and the lowest preference wins where ties are broken.
#}
{% macro leaders(counts, keys, rules, takes_median='is_ordered') -%}
    {%- set key_list = keys | join(', ') -%}
    with running_weights as (
        select
            *,
            sum(weight) over (
                partition by {{ key_list }} order by label_position nulls last
                rows between unbounded preceding and current row
            ) as weight_so_far,
            sum(weight) over (partition by {{ key_list }}) as total,
            max(case when label_position > {{ split_position() }} then weight else 0 end)
                over (partition by {{ key_list }}) as heaviest
        from {{ counts }}
    )

    select
        running_weights.*,
        case
            when weight = 0 or label_position = {{ split_position() }} then null
            when case when {{ takes_median }} then {{ is_median('weight', 'weight_so_far', 'total') }} else weight = heaviest end
                then case ties when 'higher' then -label_position else label_position end
        end as preference
    from running_weights
    cross join {{ rules }}
{%- endmacro %}

{% macro verdicts(counts, keys, rules, quorum='quorum', takes_median='is_ordered') -%}
    {%- set key_list = keys | join(', ') -%}
    with preferences as (
        {{ leaders(counts, keys, rules, takes_median) }}
    ),

    tallies as (
        select
            {{ key_list }},
            cast(sum(n_answers) as bigint) as n_answers,
            cast(sum(case when label_position is null then 0 else n_answers end) as bigint) as n_votes,
            count(preference) as n_leaders,
            min(label_position) = {{ split_position() }} and count(preference) = 0 as is_all_split,
            abs(min(preference)) as leader_position,
            cast(min_by(weight, preference) as double) as top,
            nullif(min_by(coalesce(confidence, -1), preference), -1) as leader_confidence,
            cast(max(total) as double) as total,
            cast(max(heaviest) as double) as first_weight,
            cast(case
                when sum(case when weight >= heaviest then 1 else 0 end) > 1 then max(heaviest)
                else max(case when weight < heaviest then weight else 0 end)
            end as double) as second_weight
        from preferences
        group by {{ key_list }}
    ),

    statuses as (
        select
            tallies.*,
            case
                when is_all_split then 'tied'
                when n_leaders = 0 or n_votes < {{ quorum }} then 'no_quorum'
                when n_leaders > 1 and ties = 'abstain' then 'tied'
                else 'decided'
            end as status
        from tallies
        cross join {{ rules }}
    )

    select
        {{ key_list }},
        status,
        n_answers,
        n_votes,
        n_leaders > 1 or coalesce(is_all_split, false) as is_tie,
        case when status = 'decided' then leader_position end as verdict_position,
        case
            when status = 'decided' and top = first_weight then {{ rounded('(top - second_weight) / top') }} else 0
        end as margin,
        case when status = 'decided' then {{ rounded('top / total') }} else 0 end as share,
        case when status = 'decided' then {{ rounded('top / (total + 1)') }} else 0 end as support,
        case when status = 'decided' then {{ rounded('leader_confidence') }} end as confidence
    from statuses
{%- endmacro %}

{# To 12 decimals, so that equal ratios are equal numbers. Engines' own round() differ in the last digit. #}
{% macro rounded(score) -%}
    floor({{ score }} * 1e12 + 0.5) / 1e12
{%- endmacro %}

{#
    Each item's label_position from one of its `ratings`, drawn by lot. It settles the raters' ties, since to leave
    those items out would leave out the hard ones.
#}
{% macro lots(ratings, seed) -%}
    select item_id, label_position as lot_position
    from (
        select
            item_id,
            label_position,
            row_number() over (
                partition by item_id order by md5(concat_ws(' ', {{ seed }}, item_id, rater)), label_position
            ) as place
        from {{ ratings }}
    ) as drawn
    where place = 1
{%- endmacro %}
