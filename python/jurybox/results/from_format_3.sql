create view stored_rule as from {earlier}.stored_rule;
create view stored_judges as select *, 1 as n_repeats from {earlier}.stored_judges;
create view stored_weights as from {earlier}.stored_weights;
create view stored_stops as from {earlier}.stored_stops;
create view stored_labels as from {earlier}.stored_labels;
create view stored_recodes as from {earlier}.stored_recodes;
create view stored_track_records as from {earlier}.stored_track_records;

-- Format 3 kept the study's answers only among its internal tables, and format 1 had no pairs.
create view stored_answers as
select
    item_key, cluster_key, judge, label_position, weight, confidence, has_bad_confidence,
    coalesce(lacks_an_order, false) as lacks_an_order, null::double as number, 1 as call_position
from (from {staging}.stg_judgments union all by name (select false as lacks_an_order limit 0))
semi join {earlier}.stored_rule using (condition);

-- Format 3 left these conclusions to the findings.
create or replace view memory.upgraded.rater_summary as
select * replace (alpha < 0.4 as is_mostly_noise)
from memory.padded.rater_summary;

create or replace view memory.upgraded.human_parity as
select * replace (advantage < 0.5 as is_behind, false as is_recommended)
from memory.padded.human_parity;

create or replace view memory.upgraded.position_bias as
select * replace (
    case
        when abs(first_rate - 0.5) < 0.05 then null
        when first_rate_low > 0.5 then 'first'
        when first_rate_high < 0.5 then 'second'
    end as favoured_slot
)
from memory.padded.position_bias;

-- Format 3 gave every label the same weight.
create or replace view memory.upgraded.error_direction as
select * replace (n_too_low / n_wrong_answers as too_low_rate) from memory.padded.error_direction;

create or replace view memory.upgraded.score_agreement as
select * replace (n_failed / (n_items + n_failed) as failure_rate) from memory.padded.score_agreement;

create view stored_cuts as
select
    null::integer as answer_position, null::varchar as measure, null::double as cut_at,
    null::integer as below_position, null::integer as above_position
limit 0;

create view stored_confidences as
select null::double as confidence_from, null::double as confidence_to, null::double as factor
limit 0;

create or replace view memory.upgraded.accept_rules as
select * replace (coverage as rule_coverage) from memory.padded.accept_rules;

create view board as
select board.* replace (members.members as members)
from memory.padded.policy_leaderboard as board
left join (
    select policy, string_agg(judge, ', ' order by step, judge) as members from memory.padded.policy_members group by all
) as members using (policy);

create or replace view memory.upgraded.policy_leaderboard as from memory.format_4.board;

-- Its certificate could be for another policy than the one recommended, and then does not count here.
create or replace view memory.upgraded.recommendation as
with options as (
    select 1 as preference, policy, condition, members, n_members, n_items, pearson, pearson_low, calls_per_item,
        cost_per_item, is_settled
    from memory.padded.score_leaderboard
    inner join (select policy, string_agg(judge, ', ' order by judge) as members from memory.padded.score_policy_members group by all)
        using (policy)
    where is_recommended
    union all by name
    select if(is_recommended, 2, 3) as preference, * from memory.format_4.board where accuracy is not null
    union all by name
    -- Filing proposed with its certified set-up, even if another was more accurate.
    select
        3.5 as preference, 'full_jury' as policy, condition, n_items, jury_accuracy as accuracy,
        jury_accuracy_low as accuracy_low, jury_accuracy_high as accuracy_high
    from memory.padded.jury_accuracy
    semi join (from memory.padded.accept_policy where is_certified) using (condition)
    anti join memory.padded.best_conditions using (condition)
    where slice = 'all' and exists (from memory.padded.filing_summary)
    union all by name
    select 4 as preference, 'full_jury' as policy, *, from memory.padded.best_conditions where decider = 'jury'
    union all by name
    select
        5 as preference, 'full_jury' as policy, condition, n_items, jury_accuracy as accuracy,
        jury_accuracy_low as accuracy_low, jury_accuracy_high as accuracy_high
    from memory.padded.jury_accuracy
    where slice = 'all'
    union all by name
    select 6 as preference, 'best_judge' as policy, judge as members, 1 as n_members, *
    from memory.padded.judge_accuracy
    where slice = 'all'
    union all by name
    select 7 as preference, policy, condition, members from memory.padded.accept_policy
    union all by name
    select 8 as preference, 'full_jury' as policy
),

chosen as (from options order by preference, accuracy_low desc, condition, members limit 1),

closest as (
    select
        policy as closest_policy,
        if(n_members = 1, members, 'jury') as closest_decider,
        condition as closest_condition
    from options
    where policy <> 'constant'
    order by preference, accuracy_low desc, condition, members
    limit 1
),

verdicts as (
    select
        coalesce(board.accuracy, chosen.accuracy) as accuracy,
        coalesce(board.accuracy_low, chosen.accuracy_low) as accuracy_low,
        coalesce(board.accuracy_high, chosen.accuracy_high) as accuracy_high
    from chosen
    left join memory.format_4.board as board on board.is_recommended
)

select
    chosen.policy, chosen.condition, chosen.members, chosen.n_members, chosen.n_items, verdicts.*, chosen.pearson,
    chosen.calls_per_item, chosen.cost_per_item,
    rule.policy is not null as is_certified,
    coalesce(rule.coverage, 0) as coverage,
    case
        when verdicts.accuracy is null and chosen.pearson is null then 'not scored'
        when chosen.policy = 'constant' then 'no judge helps'
        when chosen.pearson_low <= 0 then 'not shown to help'
        when chosen.pearson is null and constant.gap_to_recommended_high >= 0 then 'not shown to help'
        else 'usable'
    end as standing,
    standing = 'usable' as is_usable,
    chosen.is_settled,
    constant.constant_label,
    constant.accuracy as constant_accuracy,
    null::varchar as unfound_labels,
    closest.*,
    null::varchar as note,
    null::varchar as cut_rule,
    null::double as cut_at
from chosen
cross join closest
cross join verdicts
left join memory.format_4.board as constant on constant.policy = 'constant'
left join memory.padded.accept_policy as rule
    on rule.is_certified and rule.policy = chosen.policy and rule.condition = chosen.condition
    and rule.members = coalesce(chosen.members, rule.members);

-- Only single judges and the full jury were broken down by slice, and not held out.
create or replace view memory.upgraded.recommended_accuracy as
select slice, slice_value, rows.n_items, rows.n_correct, rows.accuracy, rows.accuracy_low, rows.accuracy_high
from (
    select judge as decider, * from memory.padded.judge_accuracy
    union all by name
    select
        'jury' as decider, condition, slice, slice_value, n_items, round(n_items * jury_accuracy)::bigint as n_correct,
        jury_accuracy as accuracy, jury_accuracy_low as accuracy_low, jury_accuracy_high as accuracy_high
    from memory.padded.jury_accuracy
) as rows
semi join (from memory.upgraded.recommendation where policy in ('best_judge', 'full_jury'))
    on decider = closest_decider and rows.condition = closest_condition;

create or replace view memory.upgraded.routed_items as
select * replace (if(route = 'accept', 0.05, 1)::double as label_probability)
from memory.padded.routed_items;

-- Every label counted once. A study's own columns stay last, and keep their names.
create or replace view memory.upgraded.items as
with drawn as (
    select item_id
    from (from {staging}.stg_gold_corrections union all by name (select false as is_drawn limit 0))
    where is_drawn and value_text is not null
),

known as (
    select
        *,
        gold is not null or gold_score is not null or not (select has_labels from memory.upgraded.run_info) as is_known,
        item_id in (from drawn) as is_drawn
    from (select item_id, gold, gold_score from memory.padded.items)
)

select
    item_id, items.gold, cluster_id, difficulty, signal, is_gold_corrected, items.gold_score,
    case when label_weight is not null then label_weight when known.is_known then '1' end as label_weight,
    coalesce(label_origin, case when known.is_drawn then 'sample' when known.is_known then 'gold' end) as label_origin,
    coalesce(is_reviewed, 'false') as is_reviewed, replaced_gold, replaced_gold_score,
    items.* exclude (
        item_id, gold, cluster_id, difficulty, signal, is_gold_corrected, gold_score, label_weight, label_origin,
        is_reviewed, replaced_gold, replaced_gold_score
    )
from memory.padded.items
inner join known using (item_id)
order by item_id;
