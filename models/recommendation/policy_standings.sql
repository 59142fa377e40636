with scorer as (
    select policy
    from {{ ref('jurybox', 'score_standings') }}
    where is_recommended and not {{ catch_term('is_catching') }}
),

priced as (
    select
        policy_key,
        policy,
        accuracy,
        merit,
        merit_error,
        sums.n_items,
        sums.n_correct,
        calls_per_item,
        cost_per_item,
        -- Judges who split the items were never seen to vote.
        is_split and policy not in ('constant', 'best_judge', 'best_cut', 'repeated_judge') as never_voted,
        -- In a sparse crowd, a few judges saw too few of the items to be recommended for them all.
        ({{ saw_enough('sums.n_items', 'max(sums.n_items) over ()', 'is_split') }} or policy = 'full_jury')
        and not never_voted as has_enough_items,
        -- Where the judges give numeric scores, those have chosen the policy already, unless misses have a price.
        has_enough_items and (policy <> 'constant' or {{ applies('judges') }})
        and coalesce(policy = (from scorer), true)
        or policy in (from scorer) as is_eligible,
        is_learned,
        bool_and(cost_per_item is not null) over () as is_priced,
        if(is_priced, cost_per_item, calls_per_item) as price,
        -- A plain vote is easier to run and to explain, so a learned policy must save a fifth of the price.
        price * if(is_learned, 1.25, 1) as effort,
        coalesce(forecast_share, 0) as forecast_share
    from {{ ref('jurybox', 'policy_estimates') }}
    inner join {{ ref('jurybox', 'policies') }} using (policy_key)
    left join (select policy, forecast_share from {{ ref('jurybox', 'certificates') }}) using (policy)
    cross join {{ ref('jurybox', 'judge_overlap') }}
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
        string_agg(winner.policy, ', ' order by winner.price, winner_key) as beaten_by
    from defeats
    inner join priced as loser on loser_key = loser.policy_key
    inner join priced as winner on winner_key = winner.policy_key
    where winner.has_enough_items and winner.price > loser.price
    group by all
),

terms as (
    select
        tolerance,
        coalesce(review_cost, 100 * if(
            (select bool_and(is_priced) from priced),
            (select coalesce(nullif(avg(mean_cost), 0), 1) from {{ ref('jurybox', 'panel') }}),
            1
        )) as review_cost,
        (select arg_max(merit_error, merit) from priced) as best_error
    from {{ ref('jurybox', 'settings') }}
),

-- A policy that can spare people some reviews is chosen by all that an item costs, if it is about as accurate
-- as the best. Failing any such policy, the cheapest within the tolerance is chosen.
judged as (
    select
        *,
        effort + review_cost * (1 - forecast_share) as whole_cost,
        forecast_share * review_cost > 0
        and {{ is_near_best('merit', 'is_eligible', 'greatest(tolerance, best_error)') }} as can_automate,
        {{ is_near_best('merit', 'is_eligible') }} as is_within_tolerance
    from priced
    cross join terms
),

candidates as (
    select
        *,
        bool_or(can_automate) over () as counts_reviews,
        if(counts_reviews, can_automate, is_within_tolerance) as is_near_best
    from judged
)

select
    * exclude (tolerance, best_error, can_automate, is_within_tolerance),
    {{ is_cheapest('if(counts_reviews, whole_cost, effort)', 'merit', 'policy_key') }}
    and exists (from {{ ref('jurybox', 'sampled_votes') }} where label_position is not null) as is_recommended
from candidates
left join beaten using (policy_key)
