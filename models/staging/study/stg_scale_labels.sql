with declared as (
    select
        label,
        {{ label_key('label', 'label_separator') }} as label_key,
        declared_position
    from (
        select
            label_separator,
            unnest(scale) as label,
            generate_subscripts(scale, 1) as declared_position
        from {{ ref('settings') }}
    )
),

-- Gold defines the scale. Only a study without any gold takes it from the answers.
observed as (
    select
        label_key,
        first(recoded_text order by n_golds desc, n_answers desc, recoded_text asc) as label,
        any_value(label_separator) is null and regexp_full_match(label_key, '0|-?[1-9][0-9]{0,14}') as is_whole
    from {{ ref('stg_labels') }}
    where
        label_key is not null
        and (n_golds > 0 or not exists (from {{ ref('stg_gold_rows') }}))
        and (select has_labels and len(scale) = 0 from {{ ref('settings') }})
    group by label_key
),

whole_numbers as (
    select
        -- One past the limit is enough for the check to refuse it, however wide the range.
        unnest(generate_series(
            min(try_cast(label_key as bigint)),
            least(
                max(try_cast(label_key as bigint)),
                min(try_cast(label_key as bigint)) + (select max_labels from {{ ref('settings') }})
            )
        ))::varchar as label
    from observed
    having bool_and(is_whole)
)

select
    label,
    label_key,
    declared_position,
    {{ to_number('label_key') }} is not null as is_graded
from declared
union all
select
    label,
    label as label_key,
    null as declared_position,
    true as is_graded
from whole_numbers
union all
select
    label,
    label_key,
    null as declared_position,
    false as is_graded
from observed
where not exists (from whole_numbers)
