-- depends_on: {{ ref('jurybox', 'stg_problems') }}
select
    from_text,
    to_text
from {{ ref('jurybox', 'stg_recodes') }}
