with busiest as (
    select judge
    from {{ ref('jurybox', 'panel') }}
    where (select has_system from {{ ref('jurybox', 'settings') }})
    group by judge
    order by sum(n_answers) desc, judge asc
    limit 30
),

answers as (
    select measure, judge as decider, item_key, {{ steady_mean(measured_answer()) }} as answer
    from {{ ref('jurybox', 'stg_judgments') }}
    semi join busiest using (judge)
    cross join {{ ref('jurybox', 'measures') }}
    group by measure, judge, item_key
    union all
    select measure, 'jury', item_key, judged
    from {{ ref('jurybox', 'system_items') }}
    where exists (from busiest)
),

clusters as (
    select
        measure,
        decider,
        system_key,
        count(*) as n_items,
        {{ steady_mean('answer') }} as judged,
        sum(weight::decimal(36, 12))::double as weight,
        {{ steady_mean('(answer - gold)', 'weight') }} as error
    from answers
    inner join {{ ref('jurybox', 'system_predictions') }} using (measure, item_key)
    where answer is not null
    group by measure, decider, system_key, cluster_key
),

systems as (
    select
        measure,
        decider,
        system_key,
        {{ steady_mean('judged', 'n_items') }} as judged,
        count(error) as n_clusters,
        {{ steady_mean('error', 'weight') }} as bias,
        {{ steady_mean('nullif(weight, 0)') }} as mean_weight
    from clusters
    group by measure, decider, system_key
)

select
    systems.*,
    sum(((weight / mean_weight * (error - bias)) ** 2)::decimal(36, 12))::double as squares
from systems
inner join clusters using (measure, decider, system_key)
group by all
