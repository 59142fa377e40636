select
    {% for side in ['a', 'b'] -%}
        (
            select min(label_position) from {{ ref('jurybox', 'scale') }}
            where label_form = {{ label_form('sides[' ~ loop.index ~ ']', 'label_separator') }}
        ) as side_{{ side }},
    {% endfor -%}
    labels_as_shown
-- render() keeps the one row under `dbt run --empty`, for the Python models that read it.
from {{ ref('jurybox', 'settings').render() }}
