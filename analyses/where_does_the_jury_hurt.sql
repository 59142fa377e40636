-- On which slices is the jury clearly worse than its average member?
select condition, slice, slice_value, n_items, jury_gain, jury_gain_low, jury_gain_high
from jury_accuracy
where jury_gain_high < 0
order by jury_gain
