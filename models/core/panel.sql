select
    condition,
    judge,
    count(*) as n_answers,
    {{ steady_mean('cost::double', 'item_weight') }} as mean_cost,
    avg(n_calls) as mean_calls,
    avg(weight) as mean_weight,
    coalesce(max(weight) = 0, false) as is_silenced,
    count(*) over (partition by condition) as n_judges,
    -- Pairs grow with the square of the judges, so only the busiest are compared with each other.
    row_number() over (partition by condition order by count(*) desc, judge asc) <= 30
    and n_judges > 1
    and {{ applies('judges') }} as is_compared
from {{ ref('jurybox', 'stg_judgments') }}
inner join {{ ref('jurybox', 'item_weights') }} using (item_key)
group by condition, judge
