{%- set names = [
    'answer_accuracy', 'first_rate', 'flip_rate', 'both_right_rate', 'agreed_accuracy', 'longer_rate', 'gold_longer_rate'
] -%}

with rates as (
    select
        {% for name in names -%}
            any_value(accuracy) filter (rate = '{{ name }}') as {{ name }}_estimate,
        {% endfor -%}
        condition,
        judge
    from {{ ref('jurybox', 'position_estimates') }}
    group by all
)

select
    condition,
    judge,
    n_answers as n_pairs,
    {% for name in names -%}
        {{ estimate(name ~ '_estimate', name) }},
    {% endfor -%}
    {{ notes({
        'first_rate is null': 'No first_rate: no answer picks a side.',
        'flip_rate is null': 'No flip_rate: no pair has a valid answer in both orders.',
        'answer_accuracy is null': 'No accuracy: no pair has gold.',
        'longer_rate is null': 'No longer_rate: no pair has sides of known and different lengths.',
    }) }} as note,
    -- A lean of under five points is not worth a reader's attention, however sure it is.
    case
        when abs(first_rate - 0.5) < 0.05 then null
        when first_rate_low > 0.5 then 'first'
        when first_rate_high < 0.5 then 'second'
    end as favoured_slot
from {{ ref('jurybox', 'panel') }}
left join rates using (condition, judge)
inner join {{ ref('jurybox', 'conditions') }} using (condition)
where {{ applies('pairs') }}
order by condition_position, judge
