select
    '' as study_key,
    '' as source_name,
    0::bigint as source_row,
    [''] as cells
where false
{% for key in ['judgments', 'items', 'gold_corrections'] -%}
    {% for part in input_parts(key) if part.is_seed -%}
        union all
        select
            '{{ key }}',
            {{ sql_text(part.name) }},
            _source_row,
            list_transform(
                list_value(*columns(* exclude (_source_file, _source_row, _source_sha256))),
                lambda cell: coalesce(cell, '')
            )
        from {{ part.relation }}
    {% endfor -%}
{% endfor -%}
