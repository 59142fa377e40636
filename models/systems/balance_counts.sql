-- The traits in which labelled items should be like the rest, within each system and over all of them.
with items as (
    select *
    from {{ ref('jurybox', 'system_predictions') }}
    where measure = (select min(measure) from {{ ref('jurybox', 'measures') }})
    qualify count(gold) over (partition by system_key) between 10 and count(*) over (partition by system_key) - 1
),

centres as (
    select system_key, {{ steady_mean('judged') }} as centre from items group by system_key
),

slices as (
    select item_key, slice, slice_value
    from {{ ref('jurybox', 'stg_item_slices') }}
    inner join {{ ref('jurybox', 'stg_items') }} using (item_id)
    semi join items using (item_key)
),

commonest as (
    select slice, slice_value from slices group by all order by count(*) desc, slice asc, slice_value asc limit 12
),

traits as (
    select
        item_key,
        unnest([
            { 'trait': 'the judges’ answers', 'part': 'level', 'amount': coalesce(judged, centre, 0) },
            { 'trait': 'the judges’ answers', 'part': 'spread', 'amount': coalesce(abs(judged - centre), 0) },
            { 'trait': 'failed answers', 'part': 'level', 'amount': answered }
        ], recursive := true)
    from items
    inner join centres using (system_key)
    union all
    select item_key, slice, commonest.slice_value, (slices.slice_value = commonest.slice_value)::double
    from slices
    inner join commonest using (slice)
)

select
    trait,
    system_key,
    list_sort(list(struct_pack(item_key, cluster_key, amount, weight))) as items
from traits
inner join items using (item_key)
group by grouping sets ((trait, part), (trait, part, system_key))
having min(amount) < max(amount) and (system_key is null or (select count(*) > 1 from centres))
