{%- set thresholds = [0.99, 0.95, 0.9, 0.8, 0.7, 0.6, 0.5] -%}

-- Each judge's own confidence stands beside the scores of the jury and the recommended policy.
with answers as (
    select condition, decider, score, score_value, cluster_key, label_weight, is_correct
    from {{ ref('jurybox', 'scored_verdicts') }}
    inner join {{ ref('jurybox', 'scored_deciders') }} using (scored_key)
    union all
    select condition, judge, 'confidence', if(is_failed, 0, confidence::double), cluster_key, label_weight, is_correct
    from {{ ref('jurybox', 'stg_judgments') }}
    inner join {{ ref('jurybox', 'label_weights') }} using (item_key)
    anti join (select condition, decider as judge from {{ ref('jurybox', 'scored_deciders') }}) using (condition, judge)
    semi join (from {{ ref('jurybox', 'panel') }} where is_compared or n_judges = 1) using (condition, judge)
    where is_correct is not null and (select has_confidence from {{ ref('jurybox', 'settings') }})
),

items as (
    select
        * exclude (score_value),
        case
            {% for threshold in thresholds -%}
                when {{ reaches('score_value', threshold) }} then {{ threshold }}
            {% endfor -%}
            else 0
        end::double as threshold
    from answers
),

reached as (
    {{ threshold_sums('items', ['condition', 'decider', 'score']) }}
),

wanted as (
    select distinct condition, decider, score, unnest({{ thresholds }}::double[]) as threshold
    from reached
)

select wanted.*, reached.sums
from wanted
asof left join reached
    on
        wanted.condition = reached.condition and wanted.decider = reached.decider and wanted.score = reached.score
        and wanted.threshold <= reached.threshold
