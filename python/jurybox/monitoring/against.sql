-- `earlier` and `later` hold each run's verdicts. A row is scored only where both runs have the same gold.
-- Where a correction replaced it, whichever of the two golds does less for the new run is taken.
create or replace temporary table paired as
with spellings as (
    -- A baseline keeps only a label's digest, so the new run lends the spelling.
    select verdict_digest, min(verdict) as spelling
    from (select verdict_digest, verdict from later union select gold_digest, gold from later)
    group by all
),

additions as (
    select count(*) > 0 as has_more_labels
    from (from later where merit is not null)
    anti join (from earlier where merit is not null) using (item_digest)
),

golds as ({golds})

select
    later.condition,
    later.decider,
    later.is_policy,
    later.item_id,
    later.cluster_id,
    coalesce(golds.gold, later.gold) as gold,
    -- The items compared are the old run's. The new run's weights are not theirs once it has labelled others.
    coalesce(earlier.label_weight, if(has_more_labels, 1, later.label_weight), 1) as label_weight,
    coalesce(
        earlier.verdict, earlier.score::varchar, spellings.spelling,
        if(earlier.verdict_digest is null, null, '(a label no longer given)')
    ) as old_verdict,
    later.verdict as new_verdict,
    -- Null if nothing is to be caught. Otherwise a verdict need only flag the right items, as in is_served.
    if(len($to_catch::varchar[]) > 0, list_contains($to_catch, coalesce(golds.gold_digest, later.gold_digest)), null)
        as is_to_catch,
    list_contains($to_catch, earlier.verdict_digest) as was_flagged,
    list_contains($to_catch, later.verdict_digest) as is_flagged,
    earlier.is_label_known and later.is_label_known as are_labels_known,
    golds.gold is not null as is_corrected,
    if(are_labels_known and was_flagged = is_to_catch, 1, if(is_corrected, {earlier_merit}, earlier.merit)) as old_merit,
    if(are_labels_known and is_flagged = is_to_catch, 1, if(is_corrected, {later_merit}, later.merit)) as new_merit,
    earlier.merit is not null
    and later.merit is not null
    and (is_corrected or earlier.gold_digest is not distinct from later.gold_digest) as is_scored,
    if(
        are_labels_known,
        earlier.verdict_digest is distinct from later.verdict_digest,
        earlier.merit <> later.merit
    ) as is_flipped,
    earlier.gold_digest <> later.gold_digest and not is_corrected as is_gold_changed
from earlier
inner join later using (item_digest, is_policy, condition_form, decider_form)
cross join additions
left join spellings on earlier.verdict_digest = spellings.verdict_digest
left join golds on later.item_id = golds.item_id and earlier.is_label_known and earlier.merit is not null
qualify not is_corrected or row_number() over (
    partition by item_digest, is_policy, condition_form, decider_form
    order by new_merit - old_merit, golds.gold_digest <> later.gold_digest
) = 1
