-- On which items do all the judges agree on a wrong label, and is the gold itself suspect?
select
    item_id,
    verdicts.gold,
    suspicion_rank,
    list(distinct verdict) as verdicts,
    count(*) as n_conditions
from jury_verdicts as verdicts
left join suspect_gold using (item_id)
where share = 1 and verdicts.n_votes > 1 and not is_correct
group by all
order by suspicion_rank
