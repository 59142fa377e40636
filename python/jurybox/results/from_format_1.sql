-- Format 1 kept the policy among its internal tables.
create view stored_rule as
select
    rule.* exclude (threshold_step),
    rule.threshold_step / 100 as threshold,
    settings.label_separator,
    1 as confidence_unit,
    null::double as range_low,
    null::double as range_high,
    null::double as pass_number,
    false as needs_both_orders,
    null::integer as side_a,
    null::integer as side_b,
    true as labels_as_shown
from results.intermediate.routing_policy as rule
cross join results.staging.settings;

create view stored_judges as
select judge, judge_weight, n_members
from (select distinct judge from results.intermediate.panel)
left join results.intermediate.routing_members using (judge);

create view stored_labels as
select label, label_position
from results.staging.scale;

create view stored_recodes as
select entry.name as from_text, entry.value as to_text
from (select unnest(recode) as entry from results.staging.settings);

create view stored_track_records as
from results.intermediate.routing_track_records;

-- A run had no name and no id, so it is known by its file's name and contents.
create or replace view memory.upgraded.run_info as
select * replace ({name} as name, {run_id} as run_id)
from memory.padded.run_info;

-- The jury was compared with its judges without credit for ties.
create or replace view memory.upgraded.jury_accuracy as
select * replace (
    jury_gain as fair_gain, jury_gain_low as fair_gain_low, jury_gain_high as fair_gain_high,
    if(n_tied > 0, concat_ws(' ', note, 'In this older file fair_gain gives no credit for ties.'), note) as note
)
from memory.padded.jury_accuracy;

insert into memory.upgraded.not_kept values ('samples');
