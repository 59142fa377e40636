with chosen as (
    select panel_key, policy, condition, judge, judge_weight, n_members, step, is_learned, needs_every_member
    from {{ ref('jurybox', 'chosen_members') }}
    semi join {{ ref('jurybox', 'certificate') }} using (policy)
    where split = 'first third'
)

select * from chosen
union all
-- With too little gold to choose anything, reviewers still get the baseline jury's verdict.
select null, 'full_jury', condition, judge, 1, n_judges, 1, false, needs_every_member
from {{ ref('jurybox', 'panel') }}
inner join {{ ref('jurybox', 'conditions') }} using (condition)
cross join {{ ref('jurybox', 'voting_rules') }}
where condition_position = 1 and not exists (from chosen) and {{ applies('jury') }}
