with pairs as (
    select * from {{ ref('jurybox', 'pairs') }} where {{ applies('score_choices') }}
)

select * from ({{ score_pair_sums('pairs', ref('jurybox', 'sampled_scores'), 'decider_key') }})
