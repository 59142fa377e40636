with thresholds as (
    select unnest(checking) as reached
    from {{ ref('jurybox', 'candidate_counts') }}
    semi join {{ ref('jurybox', 'certificate') }} using (policy, score)
)

select
    reached.threshold,
    reached.sums.n_items,
    reached.sums.n_correct,
    reached.sums.n_items / n_checking as coverage,
    reached.sums.n_correct / reached.sums.n_items as accuracy
from thresholds
cross join {{ ref('jurybox', 'certifying_sizes') }}
order by reached.threshold desc
