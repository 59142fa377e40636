with constant_answers as (
    select
        condition,
        gold_position as constant_position
    from {{ ref('jurybox', 'jury_outcomes') }}
    group by condition, gold_position
    qualify row_number() over (partition by condition order by count(*) desc, gold_position) = 1
),

clusters as (
    select
        condition,
        slice_key,
        cluster_key,
        constant_position,
        count(*) as n_items,
        count(*) filter (is_correct) as n_correct,
        {{ exact_sum('n_right_answers / n_answers') }} as individual_total,
        {{ exact_sum('fair_credit') }} as fair_total,
        count(*) filter (status = 'tied') as n_tied,
        count(*) filter (status = 'no_quorum') as n_no_quorum,
        count(*) filter (gold_position = constant_position) as n_constant_correct,
        count(*) filter (verdicts.parent = golds.parent) as n_parent_correct,
        sum(verdict_position - gold_position) as error_total
    from {{ ref('jurybox', 'jury_outcomes') }}
    inner join constant_answers using (condition)
    inner join {{ ref('jurybox', 'slice_items') }} using (item_key)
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
        n_items as size,
        n_correct as jury_total,
        n_parent_correct as parent_total,
        round(individual_total, 12) as individual_total,
        round(fair_total, 12) as fair_total,
        count(*) as n_clusters,
        sum(n_tied) as n_tied,
        sum(n_no_quorum) as n_no_quorum,
        sum(n_constant_correct) as n_constant_correct,
        sum(error_total) as error_total
    from clusters
    group by all
)

select
    condition,
    slice_key,
    constant_position,
    sum(n_clusters)::bigint as n_clusters,
    sum(n_clusters * size)::bigint as n_items,
    sum(n_clusters * jury_total)::bigint as n_correct,
    sum(n_clusters * individual_total)::double as n_individual_correct,
    sum(n_tied)::bigint as n_tied,
    sum(n_no_quorum)::bigint as n_no_quorum,
    sum(n_constant_correct)::bigint as n_constant_correct,
    sum(n_clusters * parent_total)::bigint as n_parent_correct,
    sum(error_total)::bigint as error_total,
    list_sort(list({
        'size': size,
        'jury_total': jury_total,
        'individual_total': individual_total::double,
        'fair_total': fair_total::double,
        'parent_total': parent_total,
        'n_alike': n_clusters
    })) as kinds
from kinds
group by all
