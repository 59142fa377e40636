-- The recommendation against every other policy, every judge that costs less on its own, and every pilot.
-- The items to catch and the others are compared apart, since their errors have different prices.
with chosen as (
    select policy_key, price, is_priced from {{ ref('jurybox', 'policy_standings') }} where is_recommended
),

judges as (
    select decider_key, condition, judge, if(is_priced, mean_cost, mean_calls) as price
    from {{ ref('jurybox', 'panel') }}
    inner join (select decider_key, condition, decider as judge from {{ ref('jurybox', 'deciders') }})
        using (condition, judge)
    cross join (select is_priced from chosen)
    where not is_silenced and not {{ scores_decide() }}
    qualify {{ saw_enough('n_answers', 'max(n_answers) over ()') }}
),

-- A policy's key is negated, to tell it from a judge's.
rivals as (
    select decider_key as key_b, null::varchar as policy, condition, judge
    from judges
    where
        -- A crowd with one answer an item costs only what one judge does, and must still beat each.
        price < (select price from chosen) + if(
            (select count(judge) > 1 from {{ ref('jurybox', 'recommended_members') }}), 1e-9, -1e-9
        )
        -- A judge who was asked other items may only have had the harder ones.
        or {{ is_split() }} and judge not in (
            select own.judge from {{ ref('jurybox', 'recommended_members') }} as own where own.judge is not null
        )
    union all
    select -policy_key, policy, null, null
    from {{ ref('jurybox', 'policy_standings') }}
    where not is_recommended
    union
    select decider_key, null, condition, decider from {{ ref('jurybox', 'pilots') }} where not {{ scores_decide() }}
),

pairs as (
    select
        rivals.* exclude (key_b),
        is_to_catch,
        -2 * coalesce(instead.policy_key, chosen.policy_key) + is_to_catch::integer as key_a,
        2 * rivals.key_b + is_to_catch::integer as key_b,
        2 * rivals.key_b + is_to_catch::integer as pair_key,
        pair_key::varchar as family
    from rivals
    cross join chosen
    left join (
        select decider_key as key_b, policy_key
        from {{ ref('jurybox', 'pilots') }}
        inner join {{ ref('jurybox', 'policies') }} on is_member and policy = 'best_judge'
    ) as instead on rivals.key_b = instead.key_b
    cross join (select distinct is_to_catch from {{ ref('jurybox', 'policy_outcomes') }})
),

outcomes (option_key, item_key, cluster_key, label_weight, is_correct) as (
    select -2 * policy_key + is_to_catch::integer, item_key, cluster_key, label_weight, is_served
    from {{ ref('jurybox', 'policy_outcomes') }}
    union all
    select 2 * decider_key + is_to_catch::integer, item_key, cluster_key, label_weight, is_served
    from {{ ref('jurybox', 'outcomes') }}
    where decider_key in (select key_b from rivals)
)

select * from ({{ pair_counts('pairs', 'outcomes', 'option_key', heaviest_label()) }})
