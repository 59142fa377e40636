-- Each policy's held-out verdicts, and those of the policy as refitted on all the labels.
with usual as (
    select avg(first_share) as usual_share from {{ ref('jurybox', 'showings') }}
),

old_golds as (
    select item_key, coalesce(replaced_position, gold_position) as old_position from {{ ref('jurybox', 'stg_items') }}
)

select
    policy,
    held_out_fold is null as is_refitted,
    item_key,
    cluster_key,
    label_weight,
    fold,
    fold in (select held_out_fold from {{ ref('jurybox', 'splits') }} where held_out_fold > 0) as is_checked,
    verdict_position,
    -- A pair's two sides share one track record.
    coalesce({{ either_side('verdict_position') }}, 1) - 1 as label,
    support_bucket as band,
    n_votes,
    share,
    confidence,
    probability,
    -- Nothing is accepted unseen on fewer votes than the study's quorum.
    obstacle is null and n_members >= (select quorum from {{ ref('jurybox', 'voting_rules') }}) as is_clean,
    -- A correction without a chance can count against a certificate, but never for one.
    coalesce(verdict_position = gold_position and verdict_position = old_position, false) as is_correct,
    {{ is_to_catch('gold_position') }} or {{ is_to_catch('old_position') }} as is_to_catch,
    {{ is_to_catch('gold_position') }} <> {{ is_to_catch('old_position') }} as is_in_doubt,
    {{ is_to_catch('verdict_position') }} as is_flagged,
    coalesce((first_share - 0.5) * (usual_share - 0.5) < 0, false) as is_in_rarer_slot
from {{ panel_items() }}
cross join {{ ref('jurybox', 'stg_sides') }}
cross join usual
inner join old_golds using (item_key)
left join {{ ref('jurybox', 'showings') }} using (item_key)
where is_certifying
order by policy, is_refitted, item_key
