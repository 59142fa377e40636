with endings as (
    select panel_key, step, count(*) as n_items
    from {{ panel_items() }}
    where policy = 'cascade' and (split = 'all' or (split = 'first third' and not is_first_third))
    group by all
)

select
    panels.split as chosen_on,
    step::integer as step,
    members.condition,
    members.judge,
    mean_cost as cost_per_item,
    coalesce(n_items, 0) as n_stopped,
    sum(n_stopped) over (partition by panel_key order by step desc)
    / nullif(sum(n_stopped) over (partition by panel_key), 0) as asked_rate
from (from {{ ref('jurybox', 'published_panels') }} where policy = 'cascade') as panels
inner join {{ ref('jurybox', 'chosen_members') }} as members using (panel_key)
inner join {{ ref('jurybox', 'panel') }} as panel on members.condition = panel.condition and members.judge = panel.judge
left join endings using (panel_key, step)
order by chosen_on, step
