with combinations as (
    select
        levels_text,
        coalesce(string_agg(factor || '=' || level, ', ' order by factor_position), 'all') as default_name,
        -- The first factor varies fastest, as in the usual listing of a factorial design.
        list(level_position order by factor_position desc) as sort_order
    from (select distinct levels_text from {{ ref('jurybox', 'stg_spellings') }} where levels_text is not null)
    left join {{ ref('jurybox', 'stg_levels') }} using (levels_text)
    group by all
),

nicer_names as (
    select unnest(condition_names, recursive := true)
    from {{ ref('jurybox', 'settings') }}
)

select
    levels_text,
    nicer_names.name as named_by,
    coalesce(nicer_names.value, default_name) as condition,
    dense_rank() over (order by sort_order) as condition_position
from combinations
left join nicer_names
    on replace({{ name_form('default_name') }}, ' ', '') = replace({{ name_form('nicer_names.name') }}, ' ', '')
