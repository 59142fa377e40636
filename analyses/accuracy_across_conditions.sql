-- How accurate is each judge on each slice, over all conditions? Add the counts, never the rates.
select
    judge,
    slice,
    slice_value,
    sum(n_items) as n_answers,
    sum(n_correct) / sum(n_items) as accuracy
from judge_accuracy
group by all
order by slice, slice_value, judge
