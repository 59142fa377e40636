{{ config(post_hook='{{ refuse_input_errors() }}') }}

with problems as (
    select * from {{ ref('jurybox', 'stg_answer_problems') }}
    union all by name
    select * from {{ ref('jurybox', 'stg_row_problems') }}
    union all by name
    select * from {{ ref('jurybox', 'stg_reading_problems') }}
    union all by name
    select * from {{ ref('jurybox', 'stg_item_problems') }}
    union all by name
    select * from {{ ref('jurybox', 'stg_gold_problems') }}
    union all by name
    select * from {{ ref('jurybox', 'stg_scale_problems') }}
    union all by name
    select * from {{ ref('jurybox', 'stg_study_problems') }}
    union all by name
    select * from {{ ref('jurybox', 'stg_seed_problems') }}
    -- `jurybox build` lists the rows that it skipped as it read the files.
    {% for part in input_parts('left_out') -%}
        union all by name
        select rule, source_file, source_row, row_text as example from {{ part.relation }}
    {% endfor %}
),

files as (
    select
        rule,
        count(source_row) as n_rows,
        concat(
            coalesce(source_file, (select judgments_name from {{ ref('jurybox', 'settings') }})),
            if(count(source_row) = 1, ', row ', ', rows ') || array_to_string(min(source_row, 8), ', '),
            if(count(source_row) > 8, format(' and {:,} more', count(source_row) - 8), '')
        ) as place
    from problems
    group by rule, source_file
),

examples as (
    select
        rule,
        array_to_string(min(left(example, 120), 8), '; ') || if(count(*) > 8, '; ...', '') as examples
    from (select distinct rule, example from problems where example is not null)
    group by all
)

select
    rules.severity,
    rule,
    rules.is_doubt,
    sum(n_rows)::bigint as n_rows,
    concat(
        string_agg(place, '; ' order by place), ': ', rules.cause, ' (' || examples.examples || ')', '. ', rules.fix
    ) as message
from files
inner join {{ ref('jurybox', 'problem_rules') }} as rules using (rule)
left join examples using (rule)
group by rules.severity, rule, rules.is_doubt, rules.cause, rules.fix, examples.examples
