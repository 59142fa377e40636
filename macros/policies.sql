{# A policy is a weight for each judge. `votes` has the policy's `judge_weight` and `n_members`. #}
{% macro policy_verdicts(votes, keys, rules) -%}
    {%- set keys = keys + ['n_members'] -%}
    with weighted_votes as (
        select
            {{ keys | join(', ') }},
            label_position,
            confidence,
            cast(cast(weight as decimal(24, 9)) * judge_weight as decimal(18, 9)) as weight
        from {{ votes }}
    ),

    weighted_counts as (
        {{ vote_counts('weighted_votes', keys) }}
    )

    -- A panel smaller than the quorum needs all its members.
    select * from ({{ verdicts('weighted_counts', keys, rules, 'least(quorum, n_members)') }}) as panel_verdicts
{%- endmacro %}

{# Ranks by accuracy, but a few lucky answers do not outrank a long record: the posterior mean less one deviation. #}
{% macro cautious_accuracy(n_correct, n_items) -%}
    {%- set mean = '((' ~ n_correct ~ ' + 1) / (' ~ n_items ~ ' + 2))' -%}
    {{ mean }} - sqrt({{ mean }} * (1 - {{ mean }}) / ({{ n_items }} + 3))
{%- endmacro %}
