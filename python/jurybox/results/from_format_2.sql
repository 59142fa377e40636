-- Format 2 had no learned policies.
create view stored_rule as
select *, false as is_learned
from {earlier}.stored_rule;

create view stored_judges as
select *, if(judge_weight is null, null, 1) as step
from {earlier}.stored_judges;

create view stored_weights as
select
    null::varchar as judge,
    null::integer as answer_position,
    null::integer as label_position,
    null::decimal(16, 6) as weight
limit 0;

create view stored_stops as
select null::integer as step, null::integer as label_position, null::varchar as score, null::double as threshold
limit 0;

create view stored_labels as from {earlier}.stored_labels;
create view stored_recodes as from {earlier}.stored_recodes;
create view stored_track_records as from {earlier}.stored_track_records;

-- It kept only whether a held-out verdict was right, so a wrong one has no label here.
create or replace view memory.upgraded.recommended_verdicts as
select item_id, policy, gold, if(is_correct, gold, null) as verdict, is_correct, null::double as sureness
from {topics}.policy_outcomes
inner join {topics}.policies using (policy_key)
semi join (from {marts}.policy_leaderboard where is_recommended) using (policy)
inner join {staging}.stg_items using (item_key);

insert into memory.upgraded.not_kept values ('wrong verdicts');
