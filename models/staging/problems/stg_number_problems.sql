-- 1,234 is a fraction in a column that elsewhere shows a decimal comma. Otherwise nobody can tell.
with numbers as (
    select
        unnest(['weight', 'cost']) as field,
        unnest([weight_text, cost_text]) as number_text,
        source_file,
        min(source_row) as source_row
    from {{ ref('jurybox', 'stg_judgment_rows') }}
    where contains(weight_text, ',') or contains(cost_text, ',')
    group by weight_text, cost_text, source_file
)

select
    'ambiguous_number' as rule,
    source_file,
    source_row,
    field || ' ' || number_text as example
from numbers
where contains(number_text, ',')
qualify
    bool_and(regexp_matches(number_text, '^[^0-9,]*[1-9][0-9]{0,2},[0-9]{3}[^0-9]*$'))
        over (partition by field, source_file)
