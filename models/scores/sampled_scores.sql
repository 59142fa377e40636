-- Beside each judge's own scores are the means of its first few calls.
with means as (
    select decider_key, n_repeats, item_key, {{ steady_mean('number') }} as score
    from (select condition, judge, unnest({{ vote_sizes() }}) as n_repeats from {{ ref('jurybox', 'panel') }})
    inner join {{ all_calls() }} using (condition, judge)
    inner join (select *, decider as judge from {{ ref('jurybox', 'deciders') }}) using (condition, judge)
    where call_position <= n_repeats
    group by decider_key, n_repeats, item_key
),

scores as (
    select decider_key, 1 as n_repeats, item_key, score from {{ ref('jurybox', 'decider_scores') }}
    union all
    from means
)

select
    decider_key,
    n_repeats,
    item_key,
    folds.cluster_key,
    fold,
    {{ whole_weight() }} as w,
    {{ in_millionths('score') }} as x,
    {{ in_millionths('gold_number') }} as g
from scores
inner join {{ ref('jurybox', 'folds') }} as folds using (item_key)
inner join (select item_key, gold_number from {{ ref('jurybox', 'stg_items') }}) using (item_key)
cross join {{ ref('jurybox', 'settings') }}
where is_sampled and score is not null and gold_number is not null and {{ applies('score_choices') }}
