with labels as (
    select label_position, label_form, {{ is_to_catch('label_position') }} as flags
    from {{ ref('jurybox', 'scale') }}
),

golds as (
    select fold, gold_position as label_position, sum(label_weight) as total
    from {{ ref('jurybox', 'folds') }}
    group by all
),

-- An answer that the cut overturns becomes the commonest gold of the other kind.
overturned as (
    select split, not flags as cuts_flags, label_position as new_position
    from {{ ref('jurybox', 'splits') }}
    cross join labels
    left join golds using (fold, label_position)
    group by split, flags, label_position
    qualify row_number() over (partition by split, flags order by sum(total) desc nulls last, label_position asc) = 1
)

select
    panel_key,
    label_position::integer as answer_position,
    measure,
    cut_at,
    if(measure = 'score' and label_form = 'fail', label_position, new_position)::integer as below_position,
    if(measure = 'score' and label_form = 'fail', new_position, label_position)::integer as above_position,
    case
        when measure = 'score'
            then if({{ flags_high_scores(ref('jurybox', 'scale')) }}, 'flag scores from', 'flag scores under')
        else if(cuts_flags, 'drop flags with confidence under', 'also flag confidence under')
    end as cut_rule
from {{ ref('jurybox', 'cut_judges') }}
inner join (from {{ ref('jurybox', 'chosen_panels') }} where policy = 'best_cut') using (split)
inner join overturned using (split, cuts_flags)
inner join labels on cuts_flags = flags
where cut_at is not null
union all
-- Where scores choose the policy, a score passes from the point that their calibration takes to the pass mark.
select
    panel_key,
    label_position::integer,
    'score',
    round(pass_number + (range_high - range_low) / 1e6 * (
        mean_x + ({{ in_millionths('pass_number') }} - mean_g) / slope - {{ in_millionths('pass_number') }}
    ), 2),
    (select label_position::integer from labels as failing where failing.label_form = 'fail'),
    (select label_position::integer from labels as passing where passing.label_form = 'pass'),
    'pass scores from'
from {{ ref('jurybox', 'score_fits') }}
inner join {{ ref('jurybox', 'chosen_panels') }} using (split, policy)
cross join labels
cross join {{ ref('jurybox', 'settings') }}
where {{ scores_decide() }} and slope > 0
