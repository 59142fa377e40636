{#
    Adds to each label_text of `spellings` its recoded text, and the form that the scale knows it by.
    `recodes` has from_text and to_text, and `rules` has one row, with label_separator.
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
            rules.label_separator
        from {{ spellings }} as spellings
        cross join {{ rules }} as rules
        left join recode_forms
            on {{ label_form('spellings.label_text', 'rules.label_separator') }} = recode_forms.from_form
    )

    select
        *,
        {{ label_form('recoded_text', 'label_separator') }} as label_form
    from recoded_texts
{%- endmacro %}
