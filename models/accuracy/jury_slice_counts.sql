{%- set counts = ['n_items', 'n_correct', 'n_tied', 'n_no_quorum'] -%}

with constant_answers as (
    select
        condition,
        constant_position
    from {{ ref('jurybox', 'jury_outcomes') }}
    inner join {{ ref('jurybox', 'constant_credits') }} using (item_key)
    group by condition, constant_position
    qualify row_number() over (partition by condition order by sum(credit * label_weight) desc, constant_position) = 1
),

clusters as (
    select
        condition,
        slice_key,
        cluster_key,
        constant_position,
        {{ cluster_counts() }},
        {{ exact_sum('n_right_answers / n_answers') }} as n_individual_correct,
        sum((label_weight * n_right_answers / n_answers)::decimal(24, 15)) as individual_total,
        sum((label_weight * fair_credit)::decimal(24, 15)) as fair_total,
        count(*) filter (status = 'tied') as n_tied,
        count(*) filter (status = 'no_quorum') as n_no_quorum,
        coalesce(sum(credit), 0) as n_constant_correct,
        coalesce(sum(label_weight * credit), 0) as constant_total,
        {{ weight_of('verdicts.parent = golds.parent') }} as parent_total,
        {{ weight_of("status not in ('tied', 'no_quorum')") }} as decided_total,
        {{ weight_of("status = 'tied'") }} as tied_total,
        sum(label_weight * (verdict_position - gold_position)) as error_total
    from {{ ref('jurybox', 'jury_outcomes') }}
    inner join constant_answers using (condition)
    inner join {{ ref('jurybox', 'slice_items') }} using (item_key)
    left join {{ ref('jurybox', 'constant_credits') }} using (item_key, constant_position)
    inner join {{ ref('jurybox', 'scale') }} as golds on gold_position = golds.label_position
    left join {{ ref('jurybox', 'scale') }} as verdicts on verdict_position = verdicts.label_position
    group by all
),

-- Clusters with the same totals are interchangeable, so Python gets one entry for each kind.
kinds as (
    select
        condition,
        slice_key,
        constant_position,
        weight_total as size,
        weight_correct as jury_total,
        parent_total,
        round(individual_total, 12) as individual_total,
        round(fair_total, 12) as fair_total,
        count(*) as n_clusters,
        max(heaviest) as heaviest,
        {% for name in counts + ['n_individual_correct', 'n_constant_correct', 'constant_total', 'decided_total'] -%}
            sum({{ name }}) as {{ name }},
        {% endfor -%}
        sum(tied_total) as tied_total,
        sum(error_total) as error_total
    from clusters
    group by all
)

select
    condition,
    slice_key,
    constant_position,
    {% for name in ['n_clusters'] + counts -%}
        sum({{ name }})::bigint as {{ name }},
    {% endfor -%}
    sum(n_individual_correct)::double as n_individual_correct,
    sum(n_constant_correct)::double as n_constant_correct,
    sum(constant_total) / sum(n_clusters * size) as constant_accuracy,
    sum(error_total) / nullif(sum(decided_total), 0) as mean_error,
    sum(tied_total) / sum(n_clusters * size) as tie_rate,
    {{ uneven('greatest(max(heaviest), max(unseen_weight))', 'sum(n_clusters * size)', 'sum(n_items)') }} as heaviest,
    list_sort(list({
        'size': size,
        'jury_total': jury_total,
        'individual_total': individual_total::double,
        'fair_total': fair_total::double,
        'parent_total': parent_total,
        'n_alike': n_clusters
    })) as kinds
from kinds
inner join (select slice_key, unseen_weight from {{ ref('jurybox', 'slices') }}) using (slice_key)
group by condition, slice_key, constant_position
