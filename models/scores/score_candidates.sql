-- Judges are ranked by correlation, which no shift or stretch of their scores can change. One that
-- scored only some items is marked down as if it had given the mean on the rest, unless the judges split them.
with by_fold as (
    select decider_key, fold, {{ line_sums() }}
    from {{ ref('jurybox', 'sampled_scores') }}
    where n_repeats = 1
    group by all
),

records as (
    select
        split,
        decider_key,
        condition,
        decider,
        sum(n) as total_weight,
        {{ saw_enough('sum(n)', 'sum(sum(n)) over (partition by split, condition)') }} as is_enough,
        {{ fitted_line() }}
    from by_fold
    inner join {{ ref('jurybox', 'splits') }} using (fold)
    inner join {{ ref('jurybox', 'deciders') }} using (decider_key)
    where decider <> 'jury'
    group by split, decider_key, condition, decider
),

ranks as (
    select
        *,
        row_number() over (
            partition by split, condition
            order by
                if({{ is_split() }} and is_enough, correlation, null) desc nulls last,
                correlation * sqrt(total_weight) desc,
                decider asc
        ) as judge_rank
    from records
    semi join (select condition, judge as decider from {{ ref('jurybox', 'panel') }} where not is_silenced)
        using (condition, decider)
)

select split, policy, condition, decider_key, 1 as n_repeats
from ranks
inner join (values ('best_judge', 1), ('best_panel', 3)) as sizes (policy, n_members) on judge_rank <= sizes.n_members
union all
select split, 'repeated_judge', condition, decider_key, unnest({{ vote_sizes() }})
from (
    from ranks
    inner join (select condition, judge as decider, most_repeats from {{ ref('jurybox', 'panel') }})
        using (condition, decider)
    where most_repeats >= 3
    qualify judge_rank = min(judge_rank) over (partition by split, condition)
)
union all
select split, 'full_jury', condition, decider_key, 1
from (select distinct split, condition from ranks)
inner join {{ ref('jurybox', 'deciders') }} using (condition)
where decider = 'jury'
