-- A vote of several calls can be scored only for as many as nearly every labelled item had.
with repeats as (
    select condition, judge, max(call_position) as most_repeats
    from (
        select condition, judge, call_position
        from {{ all_calls() }}
        semi join (from {{ ref('jurybox', 'stg_items') }} where is_scored) using (item_key)
        where call_position <= {{ max_repeats() }} and exists (from {{ ref('jurybox', 'stg_later_calls') }})
        group by condition, judge, call_position
        qualify 20 * count(*) >= 19 * max(count(*)) over (partition by condition, judge)
    )
    group by all
),

judges as (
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
)

select judges.*, coalesce(most_repeats, 1) as most_repeats
from judges
left join repeats using (condition, judge)
