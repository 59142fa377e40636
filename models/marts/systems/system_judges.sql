with pairs as (
    select
        pairs.measure,
        a.decider,
        sign(round(b.judged - a.judged, 10)) as judged_lead,
        sign(round(difference.value, 10)) as corrected_lead,
        {{ conclusion() }} in ('better', 'worse') as is_settled
    from {{ ref('jurybox', 'system_pair_estimates') }} as pairs
    inner join {{ ref('jurybox', 'system_judge_counts') }} as a
        on pairs.measure = a.measure and pairs.key_a = a.system_key
    inner join {{ ref('jurybox', 'system_judge_counts') }} as b
        on a.measure = b.measure and a.decider = b.decider and pairs.key_b = b.system_key
    cross join {{ ref('jurybox', 'settings') }}
),

orders as (
    select
        measure,
        decider,
        sum(judged_lead * corrected_lead) / nullif(sqrt(sum(abs(judged_lead)) * sum(abs(corrected_lead))), 0)
            as kendall,
        count(*) filter (is_settled) as n_settled,
        count(*) filter (is_settled and judged_lead = -corrected_lead) as n_reversed
    from pairs
    group by all
)

select
    orders.*,
    most_favoured,
    most_bias,
    least_favoured,
    least_bias,
    p_adjusted
from orders
left join {{ ref('jurybox', 'system_bias_estimates') }} using (measure, decider)
order by measure, decider = 'jury', decider
