with chosen as (
    select
        policy,
        condition,
        string_agg(judge, ', ' order by step, judge) as members,
        count(judge) as n_members,
        sum(mean_calls order by judge) as panel_calls
    from {{ ref('jurybox', 'recommended_members') }}
    left join {{ ref('jurybox', 'panel') }} using (condition, judge)
    group by all
),

-- The tables of judges and juries describe a policy by its one judge, or else by its prompt's jury.
closest as (
    select policy, condition, if(n_members = 1 and {{ applies('judges') }}, members, 'jury') as decider
    from (
        select *, 2 as merit from chosen
        union all by name
        select policy, condition, members, n_members, merit from {{ ref('jurybox', 'policy_leaderboard') }}
    )
    where policy <> 'constant' and merit is not null
    order by merit desc, n_members asc, policy asc
    limit 1
),

unfound as (
    select string_agg(slice_value, ', ' order by slice_value) as unfound_labels
    from (
        from {{ ref('jurybox', 'recommended_estimates') }}
        inner join {{ ref('jurybox', 'slices') }} using (slice_key)
        -- A verdict need only flag an item to catch, whichever of those labels it gives.
        where
            slice = 'gold' and not {{ catch_term('is_catching') }}
            -- A judge of pairs is of use even if it never calls a tie.
            and slice_value not in (
                select label from {{ ref('jurybox', 'scale') }} cross join {{ ref('jurybox', 'stg_sides') }}
                where label_position not in (side_a, side_b)
            )
        qualify
            sums.n_items >= 10 and 20 * sums.weighted.n_items >= sum(sums.weighted.n_items) over ()
            and accuracy.value < 0.05
    )
),

-- People who often disagree with each other put a ceiling on any judge's figures.
parity as (
    select coalesce(bool_or(is_replaceable), false) as is_as_good_as_a_person
    from {{ ref('jurybox', 'human_parity') }}
    where is_recommended
),

-- Where people labelled only what a judge flagged, a constant answer does as well as it, and it misses nothing.
unlabelled as (
    select coalesce(sum(share), 0) as unlabelled_share
    from {{ ref('jurybox', 'label_strata') }}
    where is_unseen and source = 'answer'
),

verdicts as (
    select
        overall.*,
        constant.constant_label,
        constant.accuracy as constant_accuracy,
        coalesce((select gap.high < 0 from {{ ref('jurybox', 'policy_rivals') }} where policy = 'constant'), true)
            as beats_constant,
        ((select merit from {{ ref('jurybox', 'policy_leaderboard') }} where is_recommended) - constant.merit)
        / nullif(1 - constant.merit, 0) as skill
    from (from {{ ref('jurybox', 'recommended_accuracy') }} where slice = 'all') as overall
    left join {{ ref('jurybox', 'policy_leaderboard') }} as constant on constant.policy = 'constant'
)

select
    chosen.policy,
    chosen.condition,
    chosen.members,
    chosen.n_members,
    coalesce(verdicts.n_items, scores.n_items, 0) as n_items,
    verdicts.accuracy,
    verdicts.accuracy_low,
    verdicts.accuracy_high,
    scores.pearson,
    coalesce(scores.calls_per_item, board.calls_per_item, panel_calls) as calls_per_item,
    coalesce(scores.cost_per_item, board.cost_per_item) as cost_per_item,
    coalesce(rule.is_certified, false) as is_certified,
    coalesce(rule.coverage, 0) as coverage,
    case
        when unlabelled_share >= 0.1 or unlabelled_share > 0 and (chosen.policy = 'constant' or not beats_constant)
            then 'one-sided labels'
        when scores.pearson is not null and coalesce(scores.pearson_low <= 0, true) then 'not shown to help'
        when scores.pearson is not null
            then if(scores.pearson >= 0.5 or rule.is_certified or is_as_good_as_a_person, 'usable', 'too weak')
        when verdicts.accuracy is null then 'not scored'
        when chosen.policy = 'constant' then 'no judge helps'
        when not beats_constant then 'not shown to help'
        when unfound_labels is not null and not coalesce(rule.is_certified, false) then 'too weak'
        when is_as_good_as_a_person then 'usable'
        -- It must save two fifths of the price of the constant answer's errors, unless part of its work is certified.
        when skill < 0.4 and not coalesce(rule.is_certified, false) then 'too weak'
        else 'usable'
    end as standing,
    standing = 'usable' as is_usable,
    coalesce(scores.is_settled, board.is_settled) as is_settled,
    verdicts.constant_label,
    verdicts.constant_accuracy,
    unfound_labels,
    closest.policy as closest_policy,
    closest.decider as closest_decider,
    closest.condition as closest_condition,
    {{ notes({
        "standing = 'not scored'": 'There is too little gold to choose or score anything, so this is the first jury.',
        'not has_labels': 'The judge was picked on the same items that score it, which flatters it.',
    }) }} as note,
    cut.cut_rule,
    cut.cut_at
from chosen
cross join unfound
cross join parity
cross join unlabelled
cross join (select has_labels from {{ ref('jurybox', 'settings') }})
left join closest on true
left join verdicts on true
left join {{ ref('jurybox', 'policy_leaderboard') }} as board on board.is_recommended
left join {{ ref('jurybox', 'score_leaderboard') }} as scores on scores.is_recommended and {{ scores_decide() }}
left join (select distinct cut_rule, cut_at from {{ ref('jurybox', 'policy_members') }} where is_recommended) as cut
    on true
left join {{ ref('jurybox', 'accept_policy') }} as rule on true
