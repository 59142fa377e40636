-- The recommended scores, under the key 0, or the best judge's, under -1, against each pilot on its own items.
with pairs as (
    select decider_key as pair_key, decider_key::varchar as family, -is_member::integer as key_a, decider_key as key_b
    from {{ ref('jurybox', 'pilots') }}
    where {{ scores_decide() }}
),

scores as (
    select decider_key, item_key, cluster_key, w, x, g
    from {{ ref('jurybox', 'score_predictions') }}
    inner join (
        select policy, 0 as decider_key from {{ ref('jurybox', 'score_standings') }} where is_recommended
        union all
        select 'best_judge', -1
    ) using (policy)
    where decider_key in (select key_a from pairs)
    union all
    select decider_key, item_key, cluster_key, w, x, g
    from {{ ref('jurybox', 'sampled_scores') }}
    where n_repeats = 1 and decider_key in (select key_b from pairs)
)

select * from ({{ score_pair_sums('pairs', 'scores', 'decider_key') }})
