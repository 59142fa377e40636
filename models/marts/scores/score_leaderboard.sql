with standings as (
    select
        own.*,
        -- A gap is taken on the items that two policies share. Unless those are all, it won't match their figures.
        abs(pair.difference.value - own.correlation.value + chosen.correlation.value) < 0.01 as is_like_for_like,
        if(is_like_for_like and not own.is_recommended, pair.difference, null) as gap,
        not own.is_recommended
        and (own.is_split or pair.difference.high >= {{ contenders_bar('own.price < chosen.price') }}) as is_contender
    from {{ ref('jurybox', 'score_standings') }} as own
    cross join (
        select policy as chosen_policy, price, correlation
        from {{ ref('jurybox', 'score_standings') }}
        where is_recommended
    ) as chosen
    cross join {{ ref('jurybox', 'settings') }}
    inner join {{ ref('jurybox', 'score_policy_estimates') }} on chosen_policy = key_a and policy = key_b
),

errors as (
    select
        policy,
        sum(w * abs(x - g)) / sum(w) / 1e6 * any_value(range_high - range_low) as mean_absolute_error
    from {{ ref('jurybox', 'score_predictions') }}
    cross join {{ ref('jurybox', 'settings') }}
    group by all
),

calibrations as (
    select
        policy,
        slope,
        range_low * (1 - slope) + (mean_g - slope * mean_x) / 1e6 * (range_high - range_low) as intercept
    from {{ ref('jurybox', 'score_fits') }}
    cross join {{ ref('jurybox', 'settings') }}
    where split = 'all'
)

select
    policy,
    condition,
    n_members,
    n_items,
    {{ estimate('correlation', 'pearson') }},
    mean_absolute_error,
    intercept,
    slope,
    {{ estimate('gap', 'gap_to_recommended') }},
    calls_per_item,
    cost_per_item,
    is_recommended,
    is_contender,
    if(
        is_recommended,
        not (bool_or(is_contender) over () or prompts_are_split or exists (from {{ ref('jurybox', 'better_pilots') }})),
        null
    ) as is_settled
from standings
inner join errors using (policy)
inner join calibrations using (policy)
cross join (select prompts_are_split from {{ ref('jurybox', 'judge_overlap') }})
order by price, policy
