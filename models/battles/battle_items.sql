with judged as (
    select item_id, {{ steady_mean('result', 'weight') }} as judged
    from ({{ battle_answers() }})
    group by item_id
)

select
    item_key,
    key_a,
    key_b,
    cluster_key,
    {{ system_fold() }} as fold,
    judged,
    golds.gold,
    coalesce(label_weight, 1) as weight,
    length_gap,
    {{ battles_are_spoken_for() }} as is_spoken_for
from {{ ref('jurybox', 'stg_items') }}
inner join {{ ref('jurybox', 'stg_item_systems') }} using (item_id)
left join judged using (item_id)
left join ({{ battle_golds() }}) as golds using (item_id)
cross join {{ ref('jurybox', 'settings') }}
where key_a <> key_b
