with endings as (
    select panel_key, step, count(*) as n_items, sum(label_weight) as total_weight
    from {{ panel_items() }}
    where policy = 'cascade' and split = 'all'
    group by all
)

select
    panels.split as chosen_on,
    step::integer as step,
    members.condition,
    members.judge,
    mean_cost as cost_per_item,
    coalesce(n_items, 0) as n_stopped,
    sum(coalesce(total_weight, 0)) over (partition by panel_key order by step desc)
    / sum(total_weight) over (partition by panel_key) as asked_rate
from (from {{ ref('jurybox', 'chosen_panels') }} where policy = 'cascade' and split = 'all') as panels
inner join {{ ref('jurybox', 'chosen_members') }} as members using (panel_key)
inner join {{ ref('jurybox', 'panel') }} as panel on members.condition = panel.condition and members.judge = panel.judge
left join endings using (panel_key, step)
order by chosen_on, step
