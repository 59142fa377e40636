select item_id, value_text as label_text, source_file, source_row, 'first' as kind, [0]::double[] as precedence
from {{ ref('jurybox', 'stg_item_values') }}
where field = 'gold' and value_text is not null
union all
select
    item_id,
    value_text,
    source_file,
    source_row,
    case when is_drawn then 'first' when is_review then 'review' else 'correction' end,
    case
        when is_drawn then [1]
        when is_review then [2, label_round]
        when {{ to_number('round_text') }} is not null then [2, label_round, 1]
        else [3]
    end
from {{ ref('jurybox', 'stg_gold_corrections') }}
where value_text is not null
