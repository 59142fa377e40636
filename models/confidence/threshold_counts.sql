with items as (
    select scored_key, score, threshold, cluster_key, label_weight, is_correct
    from {{ ref('jurybox', 'scored_verdicts') }}
    inner join {{ ref('jurybox', 'score_levels') }} using (scored_key, score, score_value)
)

select * from ({{ threshold_sums('items', ['scored_key', 'score']) }})
