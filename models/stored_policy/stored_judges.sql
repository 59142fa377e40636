select
    judge,
    members.judge_weight::decimal(16, 6) as judge_weight,
    members.n_members,
    members.step::integer as step,
    members.n_repeats::integer as n_repeats
-- The raters are known too, so that their rows in a batch are passed over.
from (
    select judge from {{ ref('jurybox', 'panel') }}
    union
    select rater from {{ ref('jurybox', 'stg_ratings') }}
    where lower(rater) not in (select lower(judge) from {{ ref('jurybox', 'panel') }})
)
left join (from {{ ref('jurybox', 'recommended_members') }} where {{ applies('jury') }}) as members using (judge)
order by judge
