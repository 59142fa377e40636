with policies as (
    select distinct policy from {{ ref('jurybox', 'score_predictions') }}
),

policy_pairs as (
    select
        row_number() over (order by a.policy, b.policy) as pair_key,
        a.policy as family,
        a.policy as key_a,
        b.policy as key_b
    from policies as a
    cross join policies as b
)

select * from ({{ score_pair_sums('policy_pairs', ref('jurybox', 'score_predictions'), 'policy') }})
