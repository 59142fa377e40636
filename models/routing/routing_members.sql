with chosen as (
    select policy, condition, judge, judge_weight, n_members
    from {{ ref('jurybox', 'chosen_members') }}
    semi join {{ ref('jurybox', 'certificate') }} using (policy)
    where split = 'first third'
)

select * from chosen
union all
-- With too little gold to choose anything, reviewers still get the baseline jury's verdict.
select 'full_jury', condition, judge, 1, n_judges
from {{ ref('jurybox', 'panel') }}
inner join {{ ref('jurybox', 'conditions') }} using (condition)
where condition_position = 1 and not exists (from chosen) and {{ applies('jury') }}
