with votes as (
    select split, 'best_judge' as policy, condition, judge, 1 as judge_weight
    from {{ ref('jurybox', 'judge_ranks') }}
    where judge_rank = 1
    union all
    select split, 'best_panel', condition, judge, 1
    from {{ ref('jurybox', 'judge_ranks') }}
    where judge_rank <= 3
    union all
    select split, 'full_jury', condition, judge, 1
    from {{ ref('jurybox', 'panel') }}
    cross join (select distinct split from {{ ref('jurybox', 'splits') }})
    where {{ applies('jury') }}
    union all
    -- If nobody beats chance, the best judge still has to answer.
    select split, 'weighted_vote', condition, judge, if(log_odds > 0, log_odds, 1)
    from {{ ref('jurybox', 'judge_ranks') }}
    qualify log_odds > 0 or (judge_rank = 1 and max(log_odds) over (partition by split, condition) = 0)
),

repeated (split, policy, condition, judge, judge_weight, n_repeats) as (
    select split, 'repeated_judge', condition, judge, 1, unnest({{ vote_sizes() }})
    from (
        from {{ ref('jurybox', 'judge_ranks') }}
        inner join {{ ref('jurybox', 'panel') }} using (condition, judge)
        where most_repeats >= 3
        qualify judge_rank = min(judge_rank) over (partition by split, condition)
    )
),

-- Where numeric scores choose the policy, they choose the judges and the prompt for the verdicts too.
scorers as (
    from {{ ref('jurybox', 'score_members') }} where {{ applies('jury') }} and {{ scores_decide() }}
),

members as (
    select *, 1 as n_repeats from votes anti join scorers using (split, policy)
    union all
    select * from repeated anti join scorers using (split, policy)
    union all
    select split, policy, condition, judge, 1, n_repeats from scorers
)

select
    * replace (judge_weight::decimal(9, 6) as judge_weight),
    count(*) over (partition by split, policy, condition, n_repeats) as n_members
from members
