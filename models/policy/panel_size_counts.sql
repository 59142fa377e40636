with sizes as (
    select distinct
        condition,
        n_members
    from {{ ref('jurybox', 'panel') }}
    cross join unnest([1, 3, 5, 7, 9, 11, 15, 21, 31, n_judges]) as sizes (n_members)
    where n_members <= n_judges
),

held_out_votes as (
    select
        votes.*,
        sizes.n_members,
        1 as judge_weight
    from {{ ref('jurybox', 'sampled_votes') }} as votes
    inner join {{ ref('jurybox', 'judge_ranks') }} as ranks
        on votes.condition = ranks.condition and votes.judge = ranks.judge and votes.fold = ranks.held_out_fold
    inner join sizes on votes.condition = sizes.condition and ranks.judge_rank <= sizes.n_members
),

held_out_verdicts as (
    {{ policy_verdicts(
        'held_out_votes', ['condition', 'cluster_key', 'item_key', 'gold_position'], ref('jurybox', 'voting_rules')
    ) }}
),

clusters as (
    select
        condition,
        n_members,
        cluster_key,
        {{ cluster_counts('verdict_position = gold_position') }}
    from held_out_verdicts
    inner join {{ ref('jurybox', 'label_weights') }} using (item_key)
    group by all
)

select
    condition,
    n_members,
    {{ cluster_sums() }} as sums
from clusters
group by all
