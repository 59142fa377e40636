with training_votes as (
    select *
    from {{ ref('candidate_members') }}
    inner join {{ ref('splits') }} using (split)
    inner join {{ ref('sampled_votes') }} using (condition, judge, fold)
    semi join {{ ref('choosing_items') }} using (condition, item_key)
),

training_verdicts as (
    {{ policy_verdicts(
        'training_votes', ['split', 'policy', 'condition', 'item_key', 'gold_position'], ref('voting_rules')
    ) }}
),

records as (
    select
        split,
        policy,
        condition,
        count(*) as n_items,
        count(*) filter (verdict_position = gold_position) as n_correct
    from training_verdicts
    group by all
),

chosen_conditions as (
    select split, policy, condition
    from records
    inner join {{ ref('conditions') }} using (condition)
    qualify row_number() over (
        partition by split, policy
        order by {{ cautious_accuracy('n_correct', 'n_items') }} desc, condition_position asc
    ) = 1
)

select *
from {{ ref('candidate_members') }}
semi join chosen_conditions using (split, policy, condition)
