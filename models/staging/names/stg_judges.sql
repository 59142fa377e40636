with spellings as (
    select
        judge_text,
        {{ name_form('judge_text') }} as judge_form,
        sum(n_rows) as n_rows
    from {{ ref('jurybox', 'stg_spellings') }}
    where judge_text is not null
    group by all
),

prices as (
    select
        {{ name_form('entry.name') }} as judge_form,
        min({{ to_cost('entry.value') }}) as price
    from (select unnest(prices) as entry from {{ ref('jurybox', 'settings') }})
    group by all
)

select
    judge_text,
    judge_form,
    first_value(judge_text) over (partition by judge_form order by n_rows desc, judge_text asc) as judge,
    price
from spellings
left join prices using (judge_form)
