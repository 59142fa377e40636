-- A contrast varies one or two factors between a level and its baseline. Its terms are the
-- conditions that it adds (sign 1) or subtracts (sign -1).
with condition_levels as (
    select distinct
        condition,
        factor_position,
        level_position,
        factor || '=' || level as setting
    from {{ ref('jurybox', 'stg_levels') }}
    inner join {{ ref('jurybox', 'stg_conditions') }} using (levels_text)
),

levels as (
    select
        *,
        first_value(setting) over (partition by factor_position order by level_position) as baseline,
        count(*) over (partition by factor_position) as n_levels
    from (select distinct * exclude (condition) from condition_levels)
),

n_cells as (
    select product(n_levels) as n_cells
    from levels
    where level_position = 1
),

sides as (
    select
        levels.factor_position,
        levels.setting as term,
        levels.baseline,
        levels.n_levels,
        [levels.factor_position, levels.level_position] as sort_order,
        condition_levels.condition,
        if(condition_levels.level_position = 1, -1, 1) as sign
    from levels
    inner join condition_levels
        on
            levels.factor_position = condition_levels.factor_position
            and condition_levels.level_position in (1, levels.level_position)
    where levels.level_position > 1
),

terms as (
    select
        'simple' as kind,
        term,
        baseline,
        coalesce((
            select string_agg(others.setting, ', ' order by others.factor_position)
            from condition_levels as others
            where others.condition = sides.condition and others.factor_position <> sides.factor_position
        ), 'all') as held_at,
        list_prepend(1, sort_order) as sort_order,
        1 as n_averaged,
        [factor_position] as varied,
        condition,
        sign
    from sides
    union all
    select
        'main',
        term,
        baseline,
        'all',
        list_prepend(2, sort_order),
        n_cells / n_levels,
        [factor_position],
        condition,
        sign
    from sides
    cross join n_cells
    union all
    select
        'interaction',
        a.term || ' × ' || b.term,
        a.baseline || ' × ' || b.baseline,
        'all',
        [3] || a.sort_order || b.sort_order,
        n_cells / a.n_levels / b.n_levels,
        [a.factor_position, b.factor_position],
        a.condition,
        a.sign * b.sign
    from sides as a
    inner join sides as b on a.condition = b.condition and a.factor_position < b.factor_position
    cross join n_cells
),

blocks as (
    select
        *,
        2 ** len(varied) as n_in_block,
        (
            select list(others.setting order by others.factor_position)
            from condition_levels as others
            where others.condition = terms.condition and not list_contains(varied, others.factor_position)
        ) as block
    from terms
),

-- Filing tries only the combinations that make sense, so its effects average over the blocks that are whole.
kept as (
    select *
    from blocks
    qualify {{ applies('judges') }} or count(*) over (partition by kind, term, block) = n_in_block
)

select
    dense_rank() over (order by sort_order, held_at)::integer as contrast_key,
    kind,
    term,
    baseline,
    held_at,
    if({{ applies('judges') }}, kept.n_averaged, count(*) over (partition by kind, term, held_at) / n_in_block)
        as n_averaged,
    condition,
    sign,
    if({{ applies('judges') }}, kept.n_averaged * n_in_block, count(*) over (partition by kind, term, held_at))
        as n_terms
from kept
