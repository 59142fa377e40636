with priced as (
    select
        policy_key,
        accuracy,
        sums.n_items,
        sums.n_correct,
        calls_per_item,
        cost_per_item,
        sums.n_items / max(sums.n_items) over () as coverage,
        -- In a sparse crowd, a few judges saw too few of the items to be recommended for them all.
        coverage >= 0.5 or policy = 'full_jury' as is_eligible,
        is_learned,
        if(bool_and(cost_per_item is not null) over (), cost_per_item, calls_per_item) as price,
        -- A plain vote is easier to run and to explain, so a learned policy must save a fifth of the price.
        price * if(is_learned, 1.25, 1) as effort
    from {{ ref('jurybox', 'policy_estimates') }}
    inner join {{ ref('jurybox', 'policies') }} using (policy_key)
),

-- Each test stands alone, since rivals are often the same panel under another name.
defeats as (
    select
        if(difference.value > 0, key_a, key_b) as loser_key,
        if(difference.value > 0, key_b, key_a) as winner_key
    from {{ ref('jurybox', 'policy_pair_estimates') }}
    where difference.p_value < (select 1 - confidence_level from {{ ref('jurybox', 'settings') }})
),

beaten as (
    select
        loser_key as policy_key,
        string_agg(policies.policy, ', ' order by winner.price, winner_key) as beaten_by
    from defeats
    inner join priced as loser on loser_key = loser.policy_key
    inner join priced as winner on winner_key = winner.policy_key
    inner join {{ ref('jurybox', 'policies') }} as policies on winner_key = policies.policy_key
    where winner.is_eligible and winner.price > loser.price
    group by all
),

judged as (
    select
        *,
        is_eligible and {{ reaches('accuracy.value', 'max(accuracy.value) filter (is_eligible) over () - tolerance') }}
            as is_near_best
    from priced
    cross join (select tolerance from {{ ref('jurybox', 'settings') }})
)

select
    * exclude (tolerance),
    row_number() over (
        order by is_near_best desc, effort asc, accuracy.value desc, policy_key asc
    ) = 1
    and exists (from {{ ref('jurybox', 'sampled_votes') }} where label_position is not null) as is_recommended
from judged
left join beaten using (policy_key)
