-- The alternative annotator test: each rater is left out in turn, and that rater and the decider are
-- both held against the others. A decider with no answer loses. Constants take the test on the same items.
with answers as (
    select decider_key, null as constant_place, item_key, own_answer, own_place
    from {{ ref('jurybox', 'rated_answers') }}
    union all
    select decider_key, constants.own_place as constant_place, item_key, constants.own_answer, constants.own_place
    from {{ ref('jurybox', 'rated_answers') }}
    inner join {{ ref('jurybox', 'parity_constants') }} as constants using (decider_key)
),

clusters as (
    select
        { 'decider_key': decider_key, 'constant_place': constant_place } as entrant,
        rater,
        cluster_key,
        count(*) as n_items,
        sum(label_weight) as size,
        max(label_weight) as heaviest,
        {{ weight_of('edge >= 0') }} as n_won,
        {{ weight_of('coalesce(edge <= 0, true)') }} as n_lost,
        {{ exact_sum('agreement') }} as n_agreed,
        sum((label_weight * agreement)::decimal(24, 15)) as agreed,
        sum((label_weight * human_agreement)::decimal(24, 15)) as people_agreed
    from ({{ rater_contests(
        'answers', ref('jurybox', 'left_out_ratings'), ref('jurybox', 'voting_rules'), applies('score_choices')
    ) }})
    group by all
),

kinds as (
    select entrant, list_sort(list(struct_pack(rater_key, n_items, size, n_won, n_lost, n_alike))) as contests
    from (
        select
            entrant, dense_rank() over (order by rater) as rater_key, n_items, size, n_won, n_lost, count(*) as n_alike
        from clusters
        group by entrant, rater, n_items, size, n_won, n_lost
    )
    group by all
),

agreements as (
    select
        entrant,
        sum(people_agreed)::double / sum(weight_total) as human_agreement,
        {{ cluster_sums(fractional=true) }} as sums
    from (
        select
            entrant,
            sum(n_items) as n_items,
            sum(n_agreed) as n_correct,
            sum(size) as weight_total,
            sum(agreed) as weight_correct,
            max(heaviest) as heaviest,
            sum(people_agreed) as people_agreed
        from clusters
        group by entrant, cluster_key
    )
    group by all
)

select unnest(entrant), * exclude (entrant)
from agreements
inner join kinds using (entrant)
