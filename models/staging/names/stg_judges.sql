with spellings as (
    select
        judge_text,
        {{ name_key('judge_text') }} as judge_key,
        sum(n_rows) as n_rows
    from {{ ref('stg_spellings') }}
    where judge_text is not null
    group by all
)

select
    judge_text,
    judge_key,
    first_value(judge_text) over (partition by judge_key order by n_rows desc, judge_text asc) as judge
from spellings
