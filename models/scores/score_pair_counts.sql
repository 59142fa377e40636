with pairs as (
    select * from {{ ref('jurybox', 'pairs') }} where {{ applies('score_choices') }}
),

scores as (
    from {{ ref('jurybox', 'sampled_scores') }} where n_repeats = 1
)

select * from ({{ score_pair_sums('pairs', 'scores', 'decider_key') }})
