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
)

select
    measure,
    item_key,
    system_key,
    cluster_key,
    {{ system_fold() }} as fold,
    {{ measured('gold_number', 'gold_position') }}::double as gold,
    coalesce(
        {{ measured('replaced_number', 'replaced_position') }}, {{ measured('gold_number', 'gold_position') }}
    )::double as old_gold,
    judged,
    leaning,
    answered,
    coalesce(label_weight, 0)::double as weight
from judged
inner join {{ ref('jurybox', 'measures') }} using (measure)
inner join {{ ref('jurybox', 'stg_items') }} using (item_key)
inner join {{ ref('jurybox', 'stg_item_systems') }} using (item_id)
left join {{ ref('jurybox', 'label_weights') }} using (item_key)
cross join {{ ref('jurybox', 'settings') }}
