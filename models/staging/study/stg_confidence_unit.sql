-- A column is read one way throughout, or the 1 of a column out of 100 would be certainty. One that
-- seems to run to 5 or 10 has no unit, since nothing says what share each step stands for.
with numbers as (
    select {{ to_number('confidence_text') }} as stated, n_rows
    from (select confidence_text, count(*) as n_rows from {{ ref('jurybox', 'stg_judgment_rows') }} group by all)
)

select
    case
        when 2 * coalesce(sum(n_rows) filter (stated > 1), 0) <= coalesce(sum(n_rows), 0) then 1
        when max(stated) > 10 then 100
    end as confidence_unit
from numbers
where stated between 0 and 100
