with policy_pairs as (
    select
        row_number() over (order by a.policy_key, b.policy_key) as pair_key,
        a.policy as family,
        a.policy_key as key_a,
        b.policy_key as key_b
    from {{ ref('jurybox', 'policies') }} as a
    inner join {{ ref('jurybox', 'policies') }} as b on a.policy_key < b.policy_key
)

select * from ({{ pair_counts('policy_pairs', ref('jurybox', 'policy_outcomes'), 'policy_key') }})
