-- Labels with no order can only be reversed two at a time. Null stands for the whole scale.
with whole_scales as (
    select condition, null::integer as label_a, null::integer as label_b
    from {{ ref('jurybox', 'conditions') }}
    where
        {{ applies('score_choices') }}
        or (select bool_or(is_ordered) or count(*) = 2 from {{ ref('jurybox', 'scale') }})
),

contrasts as (
    from whole_scales
    union
    select condition, least(gold_position, label_position), greatest(gold_position, label_position)
    from {{ ref('jurybox', 'judge_confusion_counts') }}
    anti join whole_scales using (condition)
    where label_position is not null
    qualify
        n_items > 2 and total_weight > sum(if(label_position = gold_position, total_weight, 0))
            over (partition by condition, judge, gold_position)
),

answers as (
    select
        (condition, label_a, label_b) as contrast,
        condition,
        label_a,
        label_b,
        judge,
        item_key,
        cluster_key,
        label_weight,
        if({{ applies('score_choices') }}, number, label_position) as answer,
        if({{ applies('score_choices') }}, gold_number, gold_position) as gold
    from {{ ref('jurybox', 'stg_judgments') }}
    inner join (select item_key, gold_number from {{ ref('jurybox', 'stg_items') }}) using (item_key)
    inner join {{ ref('jurybox', 'label_weights') }} using (item_key)
    inner join contrasts using (condition)
    where
        {{ applies('judges') }} and answer is not null and gold is not null
        and (label_a is null or answer in (label_a, label_b) and gold in (label_a, label_b))
),

judges as (
    select
        contrast,
        judge,
        weighted_avg(answer, label_weight) as mean_answer,
        weighted_avg(gold, label_weight) as mean_gold,
        {{ weighted_correlation('answer', 'gold') }} as correlation,
        count(*) over () as n_tests
    from answers
    group by contrast, judge
    qualify correlation < -0.2
),

item_totals as (
    select contrast, item_key, sum(answer) as total, count(*) as n_answers
    from answers
    semi join judges using (contrast)
    group by all
),

suspects as (
    select *, (total - answer) / nullif(n_answers - 1, 0) as others_answer
    from answers
    inner join judges using (contrast, judge)
    inner join item_totals using (contrast, item_key)
),

-- A sign test on the clusters, by Hoeffding's bound, with one chance in a hundred for the whole study.
beyond_luck as (
    select contrast, judge
    from (
        select contrast, judge, n_tests, sum(label_weight * (answer - mean_answer) * (gold - mean_gold)) as product
        from suspects
        group by contrast, judge, n_tests, cluster_key
    )
    group by contrast, judge, n_tests
    having sum(product) < -sqrt(2 * ln(100 * n_tests) * sum(product ** 2))
)

select condition, judge, label_a, label_b, correlation
from suspects
semi join beyond_luck using (contrast, judge)
group by all
-- Items that are built to mislead turn a weak judge against gold too, but it errs along with the other judges.
having correlation < -0.5 or {{ weighted_correlation('answer', 'others_answer') }} < -0.2
