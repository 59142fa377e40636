-- The constants that take each decider's test: the best against the raters, and the decider's own favourite.
with commonest as (
    select min(answer) as own_answer, place as own_place
    from {{ ref('jurybox', 'left_out_ratings') }}
    group by place
    order by sum(label_weight) desc, place asc
    limit 20
),

twentieths as (
    select unnest(quantile_disc(others_mean, list_transform(range(1, 20), lambda n: n / 20))) as own_place
    from {{ ref('jurybox', 'left_out_ratings') }}
    where {{ applies('score_choices') }}
),

candidates as (
    select *
    from (
        from commonest
        union all
        select distinct null, own_place from twentieths anti join commonest using (own_place)
    )
    cross join (select distinct item_key from {{ ref('jurybox', 'left_out_ratings') }})
),

best as (
    select own_answer, own_place
    from ({{ rater_contests(
        'candidates', ref('jurybox', 'left_out_ratings'), ref('jurybox', 'voting_rules'), applies('score_choices')
    ) }})
    group by all
    order by sum(label_weight * sign(edge)) desc, own_place asc
    limit 1
),

favourites as (
    select decider_key, min(own_answer) as own_answer, own_place
    from {{ ref('jurybox', 'rated_answers') }}
    inner join (select distinct item_key, label_weight from {{ ref('jurybox', 'left_out_ratings') }}) using (item_key)
    where own_answer is not null
    group by decider_key, own_place
    qualify row_number() over (partition by decider_key order by sum(label_weight) desc, own_place asc) = 1
)

select decider_key, min(own_answer) as own_answer, own_place
from (
    from favourites
    union all by name
    select decider_key, best.*
    from (select distinct decider_key from {{ ref('jurybox', 'rated_answers') }})
    cross join best
)
cross join {{ ref('jurybox', 'stg_sides') }}
cross join {{ ref('jurybox', 'voting_rules') }}
-- Asked in both orders, a judge that always names one slot has no verdict.
where not (needs_both_orders and own_answer in (side_a, side_b))
group by decider_key, own_place
