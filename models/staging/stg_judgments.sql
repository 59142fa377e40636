select
    condition,
    item_id,
    judge,
    items.item_key,
    items.cluster_key,
    items.gold_position,
    label_position,
    is_failed,
    if(is_failed, label_text, null) as failed_text,
    -- Null without gold. A failed answer is wrong.
    if(items.is_scored, coalesce(means_correct, label_position = items.gold_position, false), null) as is_correct,
    weight,
    confidence,
    confidence is null and confidence_text is not null as has_bad_confidence,
    cost
from {{ ref('jurybox', 'stg_answers') }} as answers
anti join (from {{ ref('jurybox', 'stg_repeats') }} where is_extra) on answers.rowid = answer_rowid
inner join {{ ref('jurybox', 'stg_items') }} as items using (item_id)
