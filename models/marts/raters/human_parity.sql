with constants as (
    select
        decider_key,
        coalesce(label, printf('%g', round(constant_place, 2))) as constant_answer,
        parity.winning_rate as constant_winning_rate
    from {{ ref('jurybox', 'parity_estimates') }}
    left join {{ ref('jurybox', 'scale') }}
        on constant_place = coalesce(number, label_position) and not {{ applies('score_choices') }}
    where constant_place is not null
    qualify row_number() over (
        partition by decider_key order by parity.winning_rate desc, parity.advantage desc, constant_place asc
    ) = 1
),

tests as (
    select *, coalesce(constant_winning_rate >= 0.5, false) as is_too_easy
    from {{ ref('jurybox', 'parity_estimates') }}
    left join constants using (decider_key)
    where constant_place is null
),

deciders as (
    select decider_key, condition, decider from {{ ref('jurybox', 'deciders') }}
    union all
    select distinct 0, condition, 'recommended' from {{ ref('jurybox', 'recommended_members') }}
)

select
    condition,
    decider,
    parity.n_raters,
    {{ estimate('accuracy', 'agreement') }},
    human_agreement,
    parity.winning_rate,
    parity.advantage,
    parity.winning_rate >= 0.5 and not is_too_easy as is_replaceable,
    {{ notes({
        'parity.n_raters = 0': 'No test: no rater has 30 items that both another rater and this decider answered.',
        'is_too_easy': 'A constant answer passes this test too, so passing it shows nothing.',
        'parity.n_raters = 2': 'With two raters each is held against one other person, which is a weak test.',
    }) }} as note,
    constant_answer,
    constant_winning_rate,
    is_too_easy,
    parity.advantage < 0.5 as is_behind,
    decider_key = 0 as is_recommended
from tests
inner join deciders using (decider_key)
order by is_recommended, decider_key
