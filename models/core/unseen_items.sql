select unnest(unseen_keys) as item_key from {{ ref('jurybox', 'label_estimates') }}
