with unlabelled as (
    select item_key, item_id from {{ ref('jurybox', 'stg_items') }}
    anti join {{ ref('jurybox', 'stg_golds') }} using (item_id)
    where {{ applies('systems') }}
),

answers as (
    select
        item_key,
        label_position,
        -- The labels that pass count as one, and so do those that fail.
        coalesce(list_contains(pass_positions, label_position)::integer, label_position) as side,
        count(*) / sum(count(*)) over (partition by item_key) as share
    from {{ ref('jurybox', 'stg_judgments') }}
    semi join unlabelled using (item_key)
    left join {{ ref('jurybox', 'measures') }} on measure = 'pass_rate'
    where label_position is not null and {{ applies('agreement') }}
    group by item_key, label_position, pass_positions
),

-- Until there are labels enough to show what is rare, the judges' answers stand in for them.
usual as (
    select side
    from answers
    where
        (select catch is null from {{ ref('jurybox', 'settings') }}) and not {{ applies('pairs') }}
        and {{ catch_term('n_labelled < 30 and not is_catching') }}
    group by side
    qualify
        count(*) over () > 1
        and sum(share::decimal(18, 12)) >= 0.75 * sum(sum(share::decimal(18, 12))) over ()
),

opinions as (
    select
        item_key,
        sum(share::decimal(18, 12)) filter (
            list_contains({{ catch_term('catch_positions') }}, label_position) or side <> (from usual)
        )::double as flagged,
        -- 0 if all answers agree, and 1 from an even split of two labels.
        least(sqrt(greatest(2 - 2 * sum((share ** 2)::decimal(18, 12)), 0)), 1) as split
    from answers
    group by item_key
),

standing as (
    select
        {{ catch_term('is_catching') }} or exists (from usual) as has_flags,
        coalesce(board.catch_rate_high - board.catch_rate_low, 1) as catch_width,
        coalesce(not chosen.is_settled, (select count(*) > 1 from {{ ref('jurybox', 'panel') }})) as is_choice_open,
        coalesce(board.n_more_items, 'infinity'::double) as n_to_choose,
        rule.n_more_items as n_to_certify,
        coalesce(nullif(board.forecast_share, 0), rule.n_items / nullif(rule.n_checking, 0), 1) as accepted_share
    from {{ ref('jurybox', 'settings') }}
    left join {{ ref('jurybox', 'recommendation') }} as chosen on true
    left join {{ ref('jurybox', 'policy_leaderboard') }} as board on board.is_recommended
    left join {{ ref('jurybox', 'accept_policy') }} as rule on true
),

-- Of the choice and the certificate, the one that fewer labels would settle comes first.
open_question as (
    select
        standing.*,
        case
            when has_contestants then 'ratings'
            when has_system and exists (from {{ ref('jurybox', 'measures') }}) then 'systems'
            when has_flags and catch_width > 0.2 then 'catch_rate'
            when n_to_certify <= if(is_choice_open, n_to_choose, n_to_certify) then 'certificate'
            when is_choice_open then 'choice'
            when has_flags then 'catch_rate'
            else 'accuracy'
        end as question
    from standing
    cross join {{ ref('jurybox', 'settings') }}
),

surest as (
    select item_id, percent_rank() over (order by score_value desc nulls last) as place
    from {{ ref('jurybox', 'routed_items') }}
),

unsure as (
    select item_key, priority from {{ ref('jurybox', 'system_predictions') }}
    where measure = (select max(measure) from {{ ref('jurybox', 'measures') }})
),

-- A rating's error goes with one over the root of its labels. The ten are those that any rating needs.
contestants as (
    select
        contestant_key,
        sqrt((min(count(*) - count(item_key)) over () + 10) / (count(*) - count(item_key) + 10)) as need
    from (
        select item_id, unnest([key_a, key_b]) as contestant_key
        from {{ ref('jurybox', 'stg_item_systems') }}
        where key_a <> key_b
    )
    left join unlabelled using (item_id)
    group by contestant_key
)

select
    item_id,
    system,
    -- Steeper odds widen the weighted intervals again: benchmarks/sampling.py.
    case
        when question = 'systems' then unsure.priority
        when question = 'ratings' then greatest(a.need, b.need, 1 / 3)
        when question = 'catch_rate' then (1 + 2 * coalesce(flagged, 0)) / 3
        when question = 'choice' then (1 + coalesce(split, 0)) / 2
        -- A certificate on misses needs the items to catch that it accepts and those that it stops alike.
        when question = 'certificate' and not has_flags then if(place <= accepted_share, 1, 0.5)
        else 1
    end::double as priority,
    (
        select floor(coalesce(max(label_round), 0))::bigint + 1 from {{ ref('jurybox', 'stg_gold_corrections') }}
        where chance is not null
    ) as label_round,
    question
from unlabelled
inner join {{ ref('jurybox', 'stg_item_systems') }} using (item_id)
left join opinions using (item_key)
left join surest using (item_id)
left join unsure using (item_key)
left join contestants as a on key_a = a.contestant_key
left join contestants as b on key_b = b.contestant_key
cross join open_question
order by item_id
