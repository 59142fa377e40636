{# Each chosen panel's verdict for each item with gold that it decides. Too many rows to be worth storing. #}
{% macro panel_items() -%}
    (
        select *
        from {{ ref('jurybox', 'chosen_panels') }}
        inner join {{ ref('jurybox', 'panel_verdicts') }} using (panel_key)
        inner join {{ ref('jurybox', 'ballots') }} using (condition, ballot_key)
        inner join {{ ref('jurybox', 'folds') }} using (item_key)
        where coalesce(fold = held_out_fold, true)
    )
{%- endmacro %}

{# Which of those the confidence tables describe. Weights that were fitted to an item would flatter its probability. #}
{% macro is_described() -%}
    if(is_learned, held_out_fold is not null, split = 'all')
{%- endmacro %}

{# Each chosen panel's verdict on the ballots in `votes`, which has panel_key and the columns of ballot_votes. #}
{% macro chosen_verdicts(votes) -%}
    {{ screened_verdicts(votes, 'ballot_key', {
        'rules': ref('jurybox', 'voting_rules'),
        'members': ref('jurybox', 'chosen_members'),
        'weights': ref('jurybox', 'chosen_weights'),
        'stops': ref('jurybox', 'chosen_stops'),
        'cuts': ref('jurybox', 'chosen_cuts'),
    }) }}
{%- endmacro %}
