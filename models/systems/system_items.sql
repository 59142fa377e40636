with answers as (
    select measure, item_key, weight, confidence, {{ measured_answer() }} as answer
    from {{ ref('jurybox', 'stg_judgments') }}
    cross join {{ ref('jurybox', 'measures') }}
),

judged as (
    select
        measure,
        item_key,
        {{ steady_mean('answer', 'weight') }} as judged,
        {{ steady_mean("if(measure = 'pass_rate', (2 * answer - 1) * confidence, null)") }} as leaning,
        count(answer) / count(*) as answered
    from answers
    group by measure, item_key
),

-- To leave out the items on which the raters tie would leave out the hard ones, so one rater is drawn by lot.
lots as (
    select item_id, label_position, number
    from {{ ref('jurybox', 'stg_ratings') }}
    cross join {{ ref('jurybox', 'settings') }}
    qualify row_number() over (
        partition by item_id order by md5(concat_ws(' ', random_seed, item_id, rater)), label_position, number
    ) = 1
)

select
    measure,
    item_key,
    system_key,
    cluster_key,
    (md5_number_lower(random_seed || ' cluster ' || cluster_id) % 6)::integer as fold,
    {{ measured('coalesce(gold_number, lots.number)', 'coalesce(gold_position, lots.label_position)') }}::double
        as gold,
    judged,
    leaning,
    answered,
    chance,
    label_round
from judged
inner join {{ ref('jurybox', 'measures') }} using (measure)
inner join {{ ref('jurybox', 'stg_items') }} using (item_key)
inner join {{ ref('jurybox', 'stg_item_systems') }} using (item_id)
left join lots using (item_id)
cross join {{ ref('jurybox', 'settings') }}
