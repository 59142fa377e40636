select
    condition,
    judge,
    slice,
    slice_value,
    count(*) as n_pairs,
    count(*) filter (original = gold_position) as n_right_original,
    count(*) filter (swapped = gold_position) as n_right_swapped,
    count(*) filter (original = gold_position and swapped = gold_position) as n_right_both,
    count(*) filter (original = swapped) as n_same_winner,
    count(*) filter (n_answers = 2 and original is null and swapped is null) as n_both_failed,
    slice_key as slice_value_position
from {{ ref('jurybox', 'ordered_pairs') }}
inner join {{ ref('jurybox', 'slice_items') }} using (item_key)
inner join {{ ref('jurybox', 'slices') }} using (slice_key)
inner join {{ ref('jurybox', 'conditions') }} using (condition)
group by condition, condition_position, judge, slice, slice_value, slice_key
order by condition_position, judge, slice_key
