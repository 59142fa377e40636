{%- set mapping = column_mapping() -%}
{%- set reply = (mapping.cells['label'] or mapping.cells['correct']) | first -%}
{%- set columns = answer_columns(mapping.cells) -%}

with replies as (
    select
        judged._source_file as source_file,
        judged._source_row as source_row,
        {{ columns }},
        {{ reply_answers(reply or 'null', study_names('answer_field'), study_names('extract')) }} as answers
    from {{ mapping.judged }} as judged
    {% if 'listed.' in columns ~ reply -%}
        left join {{ mapping.listed }} as listed on {{ mapping.judged_id }} = {{ mapping.listed_id }}
    {%- endif %}
)

select
    * exclude (answers),
    answers[-1] as label_text,
    if(len(answers) > 1, nullif(list_distinct(answers), answers[-1:]), null) as earlier_texts
from replies
