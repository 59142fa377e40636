with priorities as (
    select item_key, priority from {{ ref('jurybox', 'system_predictions') }}
    where measure = (select max(measure) from {{ ref('jurybox', 'measures') }})
)

select
    item_id,
    system,
    coalesce(priority, 1) as priority,
    (select floor(max(label_round))::bigint + 1 from {{ ref('jurybox', 'stg_item_systems') }}) as label_round
from {{ ref('jurybox', 'stg_items') }}
inner join {{ ref('jurybox', 'stg_item_systems') }} using (item_id)
left join priorities using (item_key)
anti join {{ ref('jurybox', 'stg_golds') }} using (item_id)
where {{ applies('systems') }}
order by item_id
