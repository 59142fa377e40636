{#
    Adds to each label_text of `spellings` its recoded text, and the form that the scale knows it by.
    `recodes` has from_text and to_text, and `rules` has one row, with label_separator, range_low,
    range_high and pass_number. With a range it adds the number, whose label is pass or fail.
#}
{% macro recoded_labels(spellings, recodes, rules) -%}
    with recode_forms as (
        select
            {{ label_form('from_text', 'label_separator') }} as from_form,
            to_text
        from {{ recodes }}
        cross join {{ rules }}
    ),

    recoded_texts as (
        select
            spellings.*,
            nullif(coalesce(recode_forms.to_text, spellings.label_text), '') as recoded_text,
            rules.label_separator,
            rules.range_low,
            rules.range_high,
            rules.pass_number
        from {{ spellings }} as spellings
        cross join {{ rules }} as rules
        left join recode_forms
            on {{ label_form('spellings.label_text', 'rules.label_separator') }} = recode_forms.from_form
    ),

    numbers as (
        select
            *,
            case when range_low is not null then {{ to_number('recoded_text') }} end as any_number
        from recoded_texts
    )

    select
        *,
        case when any_number between range_low and range_high then any_number end as number,
        case
            when range_low is null then {{ label_form('recoded_text', 'label_separator') }}
            when any_number between range_low and range_high
                then case when any_number >= pass_number then 'pass' when any_number < pass_number then 'fail' else 'a score' end
            when recoded_text is not null then 'out of range'
        end as label_form
    from numbers
{%- endmacro %}

{# Each spelling of a label, with how often judges and people give it. The tables are like stg_spellings and stg_gold_rows. #}
{% macro label_counts(spellings, gold_rows) -%}
    select label_text, sum(n_answers)::bigint as n_answers, sum(n_golds)::bigint as n_golds
    from (
        select label_text, n_rows as n_answers, 0 as n_golds from {{ spellings }}
        union all
        select label_text, 0, 1 from {{ gold_rows }}
    )
    where label_text is not null
    group by all
{%- endmacro %}
