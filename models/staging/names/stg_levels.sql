with level_cells as (
    select
        levels_text,
        n_rows,
        unnest(settings.factors) as factor,
        unnest(string_split(levels_text, chr(31))) as level_text,
        generate_subscripts(settings.factors, 1) as factor_position
    from {{ ref('jurybox', 'stg_spellings') }}
    cross join {{ ref('jurybox', 'settings') }} as settings
    where levels_text is not null
),

spellings as (
    select
        factor,
        factor_position,
        level_text,
        {{ level_form('level_text') }} as level_form,
        list(distinct levels_text) as used_in,
        sum(n_rows) as n_rows
    from level_cells
    where factor is not null
    group by all
),

baselines as (
    select
        baseline.name as factor,
        {{ level_form('baseline.value') }} as level_form,
        true as is_named_baseline
    from (select unnest(baselines) as baseline from {{ ref('jurybox', 'settings') }})
)

select
    factor,
    factor_position,
    unnest(used_in) as levels_text,
    coalesce(is_named_baseline, false) as is_named_baseline,
    first_value(level_text) over (partition by factor, level_form order by n_rows desc, level_text asc) as level,
    dense_rank() over (
        partition by factor
        order by is_named_baseline nulls last, {{ to_number('level_form') }} nulls last, level_form
    ) as level_position
from spellings
left join baselines using (factor, level_form)
