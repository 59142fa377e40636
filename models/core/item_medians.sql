-- Line an item's votes up from the lowest label to the highest, and the median is the label at the
-- halfway point of their weight. If that point falls between two labels, both are medians and the jury ties.
with running_weights as (
    select
        condition,
        item_key,
        label_position,
        weight,
        sum(weight) over (partition by condition, item_key order by label_position) as weight_so_far,
        sum(weight) over (partition by condition, item_key) as total
    from {{ ref('jurybox', 'jury_vote_counts') }}
    where weight > 0 and (select is_ordered from {{ ref('jurybox', 'voting_rules') }})
)

select
    condition,
    item_id,
    arg_min(label, label_position) as lower_median,
    arg_max(label, label_position) as upper_median,
    if(lower_median = upper_median, lower_median, null) as median
from running_weights
inner join {{ ref('jurybox', 'scale') }} using (label_position)
inner join {{ ref('jurybox', 'stg_items') }} using (item_key)
where {{ is_median('weight', 'weight_so_far', 'total') }}
group by condition, item_id
