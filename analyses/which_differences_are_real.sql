-- Which changes of condition made a real difference, and what would an unpaired test have said?
select
    decider_a as decider,
    condition_a,
    condition_b,
    difference,
    difference_low,
    difference_high,
    p_adjusted,
    p_unpaired
from comparisons
where decider_a = decider_b and conclusion in ('better', 'worse')
order by abs(difference) desc
