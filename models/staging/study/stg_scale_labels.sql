with declared as (
    select
        label,
        {{ label_form('label', 'label_separator') }} as label_form,
        declared_position
    from (
        select
            label_separator,
            unnest(scale) as label,
            generate_subscripts(scale, 1) as declared_position
        from {{ ref('jurybox', 'settings') }}
    )
),

-- Gold defines the scale. Only a study without any gold takes it from the answers.
observed as (
    select
        label_form,
        first(recoded_text order by n_golds desc, n_answers desc, recoded_text asc) as label,
        any_value(label_separator) is null and regexp_full_match(label_form, '0|-?[1-9][0-9]{0,14}') as is_whole
    from {{ ref('jurybox', 'stg_labels') }}
    where
        label_form is not null
        and (n_golds > 0 or not exists (from {{ ref('jurybox', 'stg_gold_rows') }}))
        and (select has_labels and len(scale) = 0 from {{ ref('jurybox', 'settings') }})
    group by label_form
),

whole_numbers as (
    select
        -- One past the limit is enough for the check to refuse it, however wide the range.
        unnest(generate_series(
            min(try_cast(label_form as bigint)),
            least(
                max(try_cast(label_form as bigint)),
                min(try_cast(label_form as bigint)) + (select max_labels from {{ ref('jurybox', 'settings') }})
            )
        ))::varchar as label
    from observed
    having bool_and(is_whole)
)

select
    label,
    label_form,
    declared_position,
    {{ to_number('label_form') }} is not null as is_graded
from declared
union all
select
    label,
    label as label_form,
    null as declared_position,
    true as is_graded
from whole_numbers
union all
select
    label,
    label_form,
    null as declared_position,
    false as is_graded
from observed
where not exists (from whole_numbers)
