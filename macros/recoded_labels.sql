{# Adds to each label_text of `spellings` its recoded text, and the key that the scale knows it by. #}
{% macro recoded_labels(spellings, settings) -%}
    with recodes as (
        select
            {{ label_key('entry.name', 'label_separator') }} as from_key,
            entry.value as to_text
        from (select unnest(recode) as entry, label_separator from {{ settings }}) as entries
    ),

    recoded_texts as (
        select
            spellings.*,
            nullif(coalesce(recodes.to_text, spellings.label_text), '') as recoded_text,
            settings.label_separator
        from {{ spellings }} as spellings
        cross join {{ settings }} as settings
        left join recodes on {{ label_key('spellings.label_text', 'settings.label_separator') }} = recodes.from_key
    )

    select
        *,
        {{ label_key('recoded_text', 'label_separator') }} as label_key
    from recoded_texts
{%- endmacro %}
