-- Whose absence would the jury feel least, and whose errors are most like the others'?
select
    drops.condition,
    drops.judge,
    drops.difference as change_without_judge,
    avg(pairs.error_correlation) as mean_error_correlation
from judge_drops as drops
inner join judge_pairs as pairs
    on drops.condition = pairs.condition and drops.judge in (pairs.judge_a, pairs.judge_b)
group by all
order by drops.condition asc, change_without_judge desc
