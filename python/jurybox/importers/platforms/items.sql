-- The scores that may count, each with its item. `criteria` says which criterion each name is.
with current_scores as (
    select
        scores.* replace (
            coalesce(label, score) as label,
            {{ to_time('time') }} as time
        ),
        scores.time is not null and {{ to_time('scores.time') }} is null as is_time_unread,
        coalesce(id in (select overrides from scores where kind = 'human'), false) as is_overridden,
        criterion,
        scores.rowid as position
    from scores
    left join criteria using (name)
    where kind is distinct from 'item' and (criterion is not null or name is null)
    -- Exports overlap, and a later one may know that a label was withdrawn.
    qualify
        id is null
        or row_number() over (
            partition by id, subject, kind, name
            order by left_out is null, {{ to_time('scores.time') }} desc nulls last, scores.rowid desc
        ) = 1
),

texts as (
    select subject, part, max(input) as input, max(output) as output, max(alias) as alias
    from scores
    group by all
),

conversations as (
    select subject, max(conversation) as conversation from scores group by all
),

placed as (
    -- People label a trace where a judge scores its span, so a part counts only beside another.
    select
        * exclude (input, output, alias, conversation),
        count(distinct part) over (partition by subject, criterion) > 1 as is_split
    from current_scores
    where left_out is null and (kind = 'judge' or label is not null)
)

select
    placed.* exclude (is_split, left_out),
    if(is_split, concat_ws('/', placed.subject, placed.part), placed.subject) as item,
    coalesce(conversation, placed.subject) as conversation,
    coalesce(own.alias, whole.alias) as alias,
    coalesce(own.input, if(is_split, null, whole.input)) as input,
    coalesce(own.output, if(is_split, null, whole.output)) as output
from placed
inner join conversations on placed.subject = conversations.subject
inner join texts as own on placed.subject = own.subject and placed.part is not distinct from own.part
left join texts as whole on placed.subject = whole.subject and whole.part is null
order by position
