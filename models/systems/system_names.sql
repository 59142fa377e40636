select distinct system_key, system from {{ ref('jurybox', 'stg_item_systems') }}
