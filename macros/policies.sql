{#
    A policy is a weight for each judge, answer and label, and its verdict comes from their sum.
    An answer that has no row in `weights` backs its own label alone, by `judge_weight`.

    `votes` has the keys, judge_weight and n_members. With `weights` it also has panel_key and is_learned
    among the keys, and judge. A row of `weights` with no judge holds what its label starts from.
#}
{% macro policy_verdicts(votes, keys, rules, weights=none) -%}
    {%- set keys = keys + ['n_members'] -%}
    {%- set no_weights = '(select 0 as answer_position, 0 as label_position, 0 as weight where false)' -%}
    with weighted_votes as (
        select
            votes.{{ keys | join(', votes.') }},
            coalesce(backed.label_position, votes.label_position) as label_position,
            coalesce(backed.label_position = votes.label_position, true) as is_own_label,
            case when coalesce(backed.label_position = votes.label_position, true) then confidence end as confidence,
            cast(cast(votes.weight as decimal(24, 9)) * coalesce(backed.weight, judge_weight) as decimal(18, 9)) as weight
        from {{ votes }} as votes
        left join {{ weights or no_weights }} as backed
            on votes.label_position = backed.answer_position
            {{- ' and votes.panel_key = backed.panel_key and votes.judge = backed.judge' if weights }}
    ),

    weighted_counts as (
        {{ vote_counts('weighted_votes', keys, 'is_own_label') }}
    )

    {% if weights -%}
        , odds as ({{ odds_of_learned('weighted_counts', keys, weights) }})
    {%- endif %}

    -- A panel smaller than the quorum needs all its members.
    select * from ({{ verdicts(
        'odds' if weights else 'weighted_counts', keys, rules, 'least(quorum, n_members)',
        'is_ordered and not is_learned' if weights else 'is_ordered'
    ) }}) as panel_verdicts
{%- endmacro %}

{# A learned policy's sums are log odds. As odds against the likeliest label, a label's share is its probability. #}
{% macro odds_of_learned(counts, keys, weights) -%}
    with log_odds as (
        select sums.*, sums.weight + bases.weight as log_odds
        from {{ counts }} as sums
        left join (select panel_key, label_position, weight from {{ weights }} where judge is null) as bases
            on sums.panel_key = bases.panel_key and sums.label_position = bases.label_position
    )

    select
        {{ keys | join(', ') }},
        label_position,
        n_answers,
        confidence,
        case
            when not is_learned then weight
            when log_odds is null then 0
            else cast(
                floor(exp(cast(log_odds - max(log_odds) over (partition by {{ keys | join(', ') }}) as double)) * 1e9 + 0.5)
                / 1e9 as decimal(18, 9)
            )
        end as weight
    from log_odds
{%- endmacro %}

{# The one way to choose among options: the cheapest of those that are near the best. #}
{% macro is_near_best(figure, is_eligible='true', reach='tolerance') -%}
    ({{ is_eligible }} and {{ reaches(figure, 'max(' ~ figure ~ ') filter (' ~ is_eligible ~ ') over () - ' ~ reach) }})
{%- endmacro %}

{% macro is_cheapest(price, figure, ties) -%}
    row_number() over (order by is_near_best desc, {{ price }} asc, {{ figure }} desc, {{ ties }}) = 1
{%- endmacro %}

{# How far above the choice a rival's interval must reach to keep the choice open. #}
{% macro contenders_bar(is_cheaper) -%}
    if({{ is_cheaper }}, 0, greatest(min_effect, tolerance))
{%- endmacro %}
