with judges as (
    select
        condition,
        judge as decider,
        count(*) as n_answers
    from {{ ref('stg_judgments') }}
    where (select compares_judges from {{ ref('settings') }})
    group by all
),

everyone as (
    select
        condition,
        decider,
        -- Pairs grow with the square of the judges, so only the busiest are compared with each other.
        row_number() over (partition by condition order by n_answers desc, decider asc) <= 30
        and count(*) over (partition by condition) > 1 as is_compared
    from judges
    union all
    select
        condition,
        'jury' as decider,
        true as is_compared
    from {{ ref('conditions') }}
    where (select has_labels from {{ ref('settings') }})
)

select
    row_number() over (order by condition_position, decider = 'jury', decider)::integer as decider_key,
    condition,
    decider,
    is_compared
from everyone
inner join {{ ref('conditions') }} using (condition)
