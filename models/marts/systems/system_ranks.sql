with leads as (
    select
        measure,
        if(conclusion = 'better', key_b, key_a) as ahead,
        if(conclusion = 'better', key_a, key_b) as behind
    from (
        select *, {{ conclusion() }} as conclusion
        from {{ ref('jurybox', 'system_pair_estimates') }}
        cross join {{ ref('jurybox', 'settings') }}
    )
    where conclusion in ('better', 'worse')
)

select
    system,
    measure,
    rank() over (partition by measure order by round(score.value, 10) desc) as rank,
    1 + (select count(*) from leads where leads.measure = scores.measure and leads.behind = scores.system_key)
        as rank_low,
    count(*) over (partition by measure)
    - (select count(*) from leads where leads.measure = scores.measure and leads.ahead = scores.system_key)
        as rank_high,
    if(judged is null, null, rank() over (partition by measure order by round(judged, 10) desc)) as judged_rank
from {{ ref('jurybox', 'system_estimates') }} as scores
inner join {{ ref('jurybox', 'system_names') }} using (system_key)
where slice = 'all' and score is not null
order by measure, rank, system_key
