with memberships as (
    select item_key, 'all' as slice, 'all' as slice_value, [0, 0] as sort_order
    from {{ ref('jurybox', 'stg_items') }}
    union all
    select item_key, slice, slice_value, [slice_position, value_position]
    from {{ ref('jurybox', 'stg_item_slices') }}
    inner join {{ ref('jurybox', 'stg_items') }} using (item_id)
)

select
    measure,
    system_key,
    slice,
    slice_value,
    sort_order,
    lowest,
    highest,
    count(*) as n_items,
    count(gold) as n_labelled,
    {{ are_spoken_for(is_unseen()) }} as is_spoken_for,
    -- An item that no judge could grade has not been passed.
    {{ steady_mean("if(measure = 'pass_rate', coalesce(judged, 0), judged)") }} as judged,
    {{ steady_mean('gold', 'weight') }} as gold_mean,
    slice = 'all' and bool_or(old_gold <> gold) as has_old_gold,
    list_sort(list(struct_pack(
        item_key, cluster_key, gold := coalesce(gold, 'nan'), old_gold := coalesce(old_gold, 'nan'), predicted, weight
    ))) as items
from {{ ref('jurybox', 'system_predictions') }}
inner join {{ ref('jurybox', 'measures') }} using (measure)
inner join memberships using (item_key)
group by measure, system_key, slice, slice_value, sort_order, lowest, highest
