{%- set mapping = column_mapping() -%}
{%- set columns = answer_columns(mapping.cells) -%}
{%- set reasoning = joined_cells(mapping.cells['reasoning']) -%}

with explained as (
    select distinct
        {{ columns }},
        {{ reasoning }} as reasoning
    from {{ mapping.judged }} as judged
    {% if 'listed.' in columns ~ reasoning -%}
        left join {{ mapping.listed }} as listed on {{ mapping.judged_id }} = {{ mapping.listed_id }}
    {%- endif %}
    where {{ 'true' if study_names('repeat') and study_names('reasoning') else reasoning ~ ' is not null' }}
),

calls as (
    select
        *,
        {{ call_position('condition, item_id, judge, is_swapped') if study_names('repeat') else 1 }} as call_position
    from explained
    inner join {{ ref('jurybox', 'stg_judges') }} using (judge_text)
    inner join {{ ref('jurybox', 'stg_conditions') }} using (levels_text)
)

select
    condition,
    item_id,
    judge,
    string_agg(
        if(is_swapped, '(It saw the pair the other way round.) ', '') || reasoning,
        chr(10) || chr(10) order by is_swapped, reasoning
    ) as reasoning
from calls
where call_position = 1
group by all
