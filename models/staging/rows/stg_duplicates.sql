-- Grouping on a hash first keeps the exact, costly comparison to the few rows that need it.
with suspects as (
    select hash(condition, item_id, judge, call_position, is_swapped) as answer_hash
    from {{ ref('jurybox', 'stg_answers') }}
    group by all
    having count(*) > 1
)

select
    *,
    row_number() over (answer order by label_text, source_file, source_row) > 1 as is_extra,
    min(content_hash) over answer <> max(content_hash) over answer as is_conflict
from {{ ref('jurybox', 'stg_answers') }}
where
    hash(condition, item_id, judge, call_position, is_swapped) in (select answer_hash from suspects)
    and condition is not null and item_id is not null and judge is not null and is_swapped is not null
window answer as (partition by condition, item_id, judge, call_position, is_swapped)
qualify count(*) over answer > 1
