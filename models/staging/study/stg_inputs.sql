{% for key in ['judgments', 'items', 'gold_corrections'] -%}
    {{ 'union' if not loop.first }}
    select distinct
        _source_file as source_file,
        _source_sha256 as source_sha256
    from {{ input(key).rows }}
{% endfor -%}
order by all
