-- Numbers are parsed once per spelling, which is far fewer times than once per row.
with weights as (
    select
        weight_text,
        {{ to_amount('weight_text') }} as weight
    from (select distinct weight_text from {{ ref('jurybox', 'stg_judgment_rows') }})
),

confidences as (
    select
        confidence_text,
        {{ to_confidence('confidence_text', 'confidence_unit') }} as confidence
    from (select distinct confidence_text from {{ ref('jurybox', 'stg_judgment_rows') }})
    cross join {{ ref('jurybox', 'stg_confidence_unit') }}
),

costs as (
    select
        cost_text,
        {{ to_cost('cost_text') }} as cost
    from (select distinct cost_text from {{ ref('jurybox', 'stg_judgment_rows') }})
)

select
    answers.* exclude (judge_text, levels_text, repeat_text),
    conditions.condition,
    judges.judge,
    {{ call_position('condition, item_id, judge, is_swapped') if study_names('repeat') else 1 }} as call_position,
    {{ turned_back('labels.label_position') }} as label_position,
    labels.number,
    labels.means_correct,
    weights.weight,
    confidences.confidence,
    coalesce(costs.cost, judges.price) as cost,
    labels.label_position is null and labels.means_correct is null and labels.number is null as is_failed,
    -- What two rows must share to be the same answer.
    hash(
        coalesce(labels.means_correct::varchar, labels.label_form), labels.number,
        weights.weight, confidences.confidence, costs.cost
    ) as content_hash
from {{ ref('jurybox', 'stg_judgment_rows') }} as answers
cross join {{ ref('jurybox', 'stg_sides') }}
left join {{ ref('jurybox', 'stg_judges') }} as judges using (judge_text)
left join {{ ref('jurybox', 'stg_conditions') }} as conditions using (levels_text)
left join {{ ref('jurybox', 'stg_labels') }} as labels using (label_text)
left join weights using (weight_text)
left join confidences using (confidence_text)
left join costs using (cost_text)
-- With `skip_blanks`, a mark such as NA says as a blank does that the judge was not asked.
where labels.label_form is not null or not (select skips_blanks from {{ ref('jurybox', 'settings') }})
