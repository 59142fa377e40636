with pairs as (
    select * from {{ ref('jurybox', 'pairs') }} where exists (from {{ ref('jurybox', 'outcomes') }})
)

select * from ({{ pair_counts('pairs', ref('jurybox', 'outcomes'), 'decider_key') }})
