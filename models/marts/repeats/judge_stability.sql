with items as (
    select
        condition,
        judge,
        count(*) as n_items,
        avg(n_calls) as calls_per_item,
        count(*) filter (flip_rate > 0) as n_flipping,
        sqrt({{ steady_mean('score_variance', 'item_weight') }}) as score_sd
    from {{ ref('jurybox', 'repeated_items') }}
    inner join {{ ref('jurybox', 'item_weights') }} using (item_key)
    group by all
),

rates as (
    select
        condition,
        judge,
        any_value(accuracy) filter (rate = 'flip') as flips,
        any_value(accuracy) filter (rate = 'failure') as failures,
        any_value(accuracy) filter (rate = 'mended') as mended
    from {{ ref('jurybox', 'stability_estimates') }}
    group by all
)

select
    condition,
    judge,
    coalesce(n_items, 0) as n_items,
    calls_per_item,
    {{ estimate('flips', 'flip_rate') }},
    n_flipping,
    score_sd,
    {{ estimate('failures', 'failure_rate') }},
    mended.value as retry_success_rate,
    {{ notes({
        'items.n_items is null': 'It was asked about each item once.',
        'items.n_items > 0 and flips is null': 'No item has two valid calls.',
    }) }} as note
from {{ ref('jurybox', 'panel') }}
inner join {{ ref('jurybox', 'conditions') }} using (condition)
left join items using (condition, judge)
left join rates using (condition, judge)
where (select has_repeats from {{ ref('jurybox', 'settings') }})
order by condition_position, judge
