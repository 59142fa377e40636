with names as (
    select map(list(label_position), list(label)) as labels from {{ ref('jurybox', 'scale') }}
)

select
    condition,
    judge,
    item_id,
    row_number() over (
        partition by condition, judge
        order by if(jury, flip_rate, 0) desc, score_variance desc, flip_rate desc, item_id asc
    ) as instability_rank,
    n_calls,
    n_calls - n_valid as n_failed,
    flip_rate,
    sqrt(score_variance) as score_sd,
    array_to_string(list_transform(calls, lambda made: case
        when made.number is not null and score_choices then format('{:g}', made.number)
        when made.label_position = {{ split_position() }} then '(one side in each order)'
        when made.means_correct is not null then if(made.means_correct, 'right', 'wrong')
        else coalesce(labels[made.label_position], '(failed)')
    end), ', ') as answers,
    coalesce(if(score_choices, format('{:g}', gold_number), null), gold) as gold
from {{ ref('jurybox', 'repeated_items') }}
inner join {{ ref('jurybox', 'stg_items') }} using (item_key)
inner join {{ ref('jurybox', 'conditions') }} using (condition)
cross join names
cross join {{ ref('jurybox', 'topics') }}
where flip_rate > 0
order by condition_position, judge, instability_rank
