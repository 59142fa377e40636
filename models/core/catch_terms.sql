-- Which labels matter to catch, and what a miss costs in false alarms. With none, every error costs the same.
with labels as (
    select
        label_position,
        label,
        count(item_key) as n_items,
        coalesce(sum(label_weight), 0) as weight,
        label_form in (
            select {{ label_form('named', 'label_separator') }}
            from (select unnest(catch) as named, label_separator from {{ ref('jurybox', 'settings') }})
        ) as is_named,
        -- With `pass_at`, the labels that pass count as one, and so do those that fail.
        coalesce((
            select if(mark.is_ordered, own.label_position >= mark.label_position, own.label = mark.label)::integer
            from {{ ref('jurybox', 'scale') }} as mark
            inner join {{ ref('jurybox', 'settings') }}
                on mark.label_form = {{ label_form('pass_at', 'label_separator') }}
        ), label_position) as side
    from {{ ref('jurybox', 'scale') }} as own
    left join (from {{ ref('jurybox', 'stg_items') }} inner join {{ ref('jurybox', 'label_weights') }} using (item_key))
        on label_position = gold_position
    where {{ applies('agreement') }}
    group by label_position, label, label_form
),

-- Which side of a pair is common depends only on how the pairs were stored.
to_catch as (
    from (select *, sum(weight) over (partition by side) / nullif(sum(weight) over (), 0) as share from labels)
    qualify if(
        (select catch is null from {{ ref('jurybox', 'settings') }}),
        max(share) over () >= 0.75 and share < 0.75 and not {{ applies('pairs') }},
        is_named
    )
),

counts as (
    select
        coalesce(list(label_position order by label_position), [])::integer[] as catch_positions,
        string_agg(label, ', ' order by label_position) as catch_labels,
        coalesce(sum(n_items), 0)::bigint as n_to_catch,
        (select coalesce(sum(n_items), 0) from labels)::bigint as n_labelled,
        nullif((select sum(weight) from labels) - sum(weight), 0) / nullif(sum(weight), 0) as odds
    from to_catch
)

select
    counts.* exclude (odds),
    len(catch_positions) > 0 as is_catching,
    -- The odds against those labels give both kinds of item the same weight, as in balanced accuracy.
    if(is_catching, coalesce(settings.miss_cost, odds, 1), 1) as miss_cost,
    max_miss_rate
from counts
cross join {{ ref('jurybox', 'settings').render() }} as settings
