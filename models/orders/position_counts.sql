{%- set gives = 'coalesce(original = {0}, false)::integer + coalesce(swapped = {0}, false)::integer' -%}

-- Each rate is a count out of a count for every pair, so one interval serves them all.
with rates as (
    select
        condition,
        judge,
        cluster_key,
        item_key,
        unnest([
            {
                'rate': 'answer_accuracy',
                'n_items': if(gold_position is null, 0, n_answers),
                'n_correct': {{ gives.format('gold_position') }}
            },
            { 'rate': 'first_rate', 'n_items': n_sides, 'n_correct': n_first },
            {
                'rate': 'flip_rate',
                'n_items': ((original = swapped) is not null)::integer,
                'n_correct': (original <> swapped)::integer
            },
            {
                'rate': 'both_right_rate',
                'n_items': (n_answers = 2 and gold_position is not null)::integer,
                'n_correct': (original = gold_position and swapped = gold_position)::integer
            },
            {
                'rate': 'agreed_accuracy',
                'n_items': (original = swapped and gold_position is not null)::integer,
                'n_correct': (original = gold_position)::integer
            },
            {
                'rate': 'longer_rate',
                'n_items': if(longer is null, 0, n_sides),
                'n_correct': {{ gives.format('longer') }}
            },
            {
                'rate': 'gold_longer_rate',
                'n_items': (longer is not null and is_gold_a_side)::integer,
                'n_correct': (gold_position = longer)::integer
            }
        ], recursive := true)
    from {{ ref('jurybox', 'ordered_pairs') }}
),

weighed as (
    select *, if(rate in ('first_rate', 'flip_rate', 'longer_rate'), item_weight, label_weight) as weight
    from rates
    inner join {{ ref('jurybox', 'item_weights') }} using (item_key)
    left join {{ ref('jurybox', 'label_weights') }} using (item_key)
    where n_items > 0
),

clusters as (
    select
        condition,
        judge,
        rate,
        sum(n_items) as n_items,
        coalesce(sum(n_correct), 0) as n_correct,
        sum(weight * n_items) as weight_total,
        coalesce(sum(weight * n_correct), 0) as weight_correct,
        max(weight) as heaviest
    from weighed
    group by condition, judge, rate, cluster_key
)

select condition, judge, rate, {{ cluster_sums() }} as sums
from clusters
group by all
