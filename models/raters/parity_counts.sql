-- The alternative annotator test: each rater is left out in turn, and that rater and the decider are
-- both held against the others. A decider with no answer loses.
with rated as (
    select distinct item_key from {{ ref('jurybox', 'left_out_ratings') }}
),

answers as (
    select condition, judge as decider, item_key, label_position, number
    from {{ ref('jurybox', 'stg_judgments') }}
    semi join rated using (item_key)
    union all
    select
        condition,
        'jury' as decider,
        item_key,
        verdict_position,
        if({{ applies('score_choices') }}, means.number, scale.number) as number
    from (from {{ ref('jurybox', 'jury_decisions') }} semi join rated using (item_key))
    full join (from {{ ref('jurybox', 'jury_means') }} semi join rated using (item_key)) as means
        using (condition, item_key)
    left join {{ ref('jurybox', 'scale') }} as scale on verdict_position = scale.label_position
),

given as (
    select distinct item_key, answer as own_answer, n_agreeing + 1 as n_giving
    from {{ ref('jurybox', 'left_out_ratings') }}
),

contests as (
    select
        decider_key,
        rater,
        cluster_key,
        coalesce(n_giving - (answer = own.own_answer)::integer, 0) / n_others as agreement,
        n_agreeing / n_others as human_agreement,
        -- Of two answers, the one nearer to the others' mean has the smaller root mean squared distance.
        if(
            is_ordered or {{ applies('score_choices') }},
            round(abs(place - others_mean) - abs(own_place - others_mean), 9),
            if(own.own_answer is not null, agreement - human_agreement, null)
        ) as edge
    from (
        select
            *,
            coalesce(nullif(label_position, {{ split_position() }}), number) as own_answer,
            coalesce(number, label_position) as own_place
        from answers
    ) as own
    inner join {{ ref('jurybox', 'deciders') }} using (condition, decider)
    inner join {{ ref('jurybox', 'left_out_ratings') }} using (item_key)
    left join given using (item_key, own_answer)
    cross join {{ ref('jurybox', 'voting_rules') }}
),

clusters as (
    select
        decider_key,
        rater,
        cluster_key,
        count(*) as size,
        count(*) filter (edge >= 0) as n_won,
        count(*) filter (coalesce(edge <= 0, true)) as n_lost,
        {{ exact_sum('agreement') }} as agreed,
        {{ exact_sum('human_agreement') }} as people_agreed
    from contests
    group by all
),

kinds as (
    select decider_key, list_sort(list(struct_pack(rater_key, size, n_won, n_lost, n_alike))) as contests
    from (
        select decider_key, dense_rank() over (order by rater) as rater_key, size, n_won, n_lost, count(*) as n_alike
        from clusters
        group by decider_key, rater, size, n_won, n_lost
    )
    group by all
),

agreements as (
    select
        decider_key,
        sum(people_agreed)::double / sum(n_items) as human_agreement,
        {{ cluster_sums(fractional=true) }} as sums
    from (
        select decider_key, sum(size) as n_items, sum(agreed) as n_correct, sum(people_agreed) as people_agreed
        from clusters
        group by decider_key, cluster_key
    )
    group by all
)

select *
from agreements
inner join kinds using (decider_key)
