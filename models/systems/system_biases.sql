select
    measure,
    decider,
    min(bias) as least_bias,
    max(bias) as most_bias,
    first(system order by bias, system_key) as least_favoured,
    last(system order by bias, system_key) as most_favoured,
    list(struct_pack(sizes := n_clusters, means := bias, squares) order by system_key) as systems
from {{ ref('jurybox', 'system_judge_counts') }}
inner join {{ ref('jurybox', 'system_names') }} using (system_key)
semi join (from {{ ref('jurybox', 'system_estimates') }} where slice = 'all' and is_spoken_for)
    using (measure, system_key)
where n_clusters >= 10
group by measure, decider
