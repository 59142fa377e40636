-- `earlier` and `later` hold each run's verdicts. A row is scored only where both runs have the same gold.
create or replace temporary table paired as
select
    later.condition,
    later.decider,
    later.is_policy,
    item_id,
    later.cluster_id,
    later.gold,
    earlier.verdict as old_verdict,
    later.verdict as new_verdict,
    earlier.merit as old_merit,
    later.merit as new_merit,
    earlier.merit is not null
    and later.merit is not null
    and lower(earlier.gold) is not distinct from lower(later.gold) as is_scored,
    if(
        earlier.is_label_known and later.is_label_known,
        lower(earlier.verdict) is distinct from lower(later.verdict),
        earlier.merit <> later.merit
    ) as is_flipped,
    lower(earlier.gold) is distinct from lower(later.gold) as is_gold_changed
from earlier
inner join later using (item_id, is_policy, condition_form, decider_form)
