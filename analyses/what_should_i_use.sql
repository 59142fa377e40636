-- Which policy is recommended, and which judges does it need?
select
    policy,
    members.condition,
    judge,
    weight,
    accuracy as held_out_accuracy
from policy_members as members
inner join policy_leaderboard using (policy)
where members.is_recommended
order by weight desc, judge asc
