-- A judge or prompt that was tried on few of the labelled items cannot be recommended, but may yet be the best.
with tried as (
    select condition, coalesce(judge, 'jury') as decider, count(distinct item_key) as n_items
    from {{ ref('jurybox', 'sampled_votes') }}
    where {{ applies('judges') }}
    group by grouping sets ((condition, judge), (condition))
    having grouping(judge) = 0 or count(distinct judge) > 1
    -- Among scores, every item that a judge lacks counts against it.
    qualify n_items >= 30 and n_items < if({{ scores_decide() }}, 0.9, 0.5) * if(
        decider = 'jury', max(n_items) over (), max(n_items) filter (decider <> 'jury') over ()
    )
)

-- A vote that leans on the pilot is as good as it on its items, so there it is set against the best judge instead.
select
    decider_key,
    condition,
    decider,
    exists (
        from {{ ref('jurybox', 'recommended_members') }} as own
        where own.condition = tried.condition and own.judge = tried.decider
    ) as is_member
from tried
inner join {{ ref('jurybox', 'deciders') }} using (condition, decider)
where not {{ is_split() }}
order by n_items desc, decider_key asc
limit 12
