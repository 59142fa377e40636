-- Judges who pick among a few labels give the same set of answers to many items. A policy then
-- decides each such ballot once, and the first item that has it lends its key.
with contents as (
    select
        condition,
        item_key,
        sum(hash(hash(
            judge, call_position, label_position, weight, confidence, has_bad_confidence, lacks_an_order, n_calls, cost,
            -- Only a cut reads the score behind a pass or a fail.
            if({{ applies('score_choices') }}, number, null)
        ))) as content
    from {{ all_calls() }}
    where call_position <= {{ max_repeats() }} and {{ applies('jury') }}
    group by all
),

firsts as (
    select condition, content, min(item_key) as ballot_key
    from contents
    group by all
)

select
    condition,
    item_key,
    ballot_key
from contents
inner join firsts using (condition, content)
