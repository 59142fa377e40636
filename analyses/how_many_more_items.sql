-- For each open question, how many more items would settle it?
select
    decider_a,
    condition_a,
    decider_b,
    condition_b,
    difference,
    n_items_needed - n_items as n_more_items
from comparisons
where conclusion = 'undecided' and n_items_needed > n_items
order by n_more_items
