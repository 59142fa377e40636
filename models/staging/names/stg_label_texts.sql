with uses as (
    select
        label_text,
        sum(n_rows) as n_answers,
        0 as n_golds
    from {{ ref('jurybox', 'stg_spellings') }}
    group by all
    union all
    select
        gold_text as label_text,
        0 as n_answers,
        count(*) as n_golds
    from {{ ref('jurybox', 'stg_gold_rows') }}
    group by all
    union all
    select rating_text, 0, count(*)
    from {{ ref('jurybox', 'stg_rating_rows') }}
    group by all
)

select
    label_text,
    sum(n_answers)::bigint as n_answers,
    sum(n_golds)::bigint as n_golds
from uses
where label_text is not null
group by all
