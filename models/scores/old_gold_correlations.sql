select decider_key, 'all' as slice, coalesce(figures.pearson.low, -1) as old_gold_pearson_low
from {{ ref('jurybox', 'score_estimates') }}
where slice_key = 0
