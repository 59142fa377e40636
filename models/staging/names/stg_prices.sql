select
    entry.name as judge_text,
    judges.judge,
    entry.value as price_text,
    {{ to_cost('price_text') }} as price
from (select unnest(prices) as entry from {{ ref('jurybox', 'settings') }})
left join (select distinct judge_form, judge from {{ ref('jurybox', 'stg_judges') }}) as judges
    on {{ name_form('entry.name') }} = judges.judge_form
