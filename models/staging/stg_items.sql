-- depends_on: {{ ref('jurybox', 'stg_problems') }}
with facts as (
    select
        item_id,
        max(value_form) filter (field = 'length 1')::double as length_a,
        max(value_form) filter (field = 'length 2')::double as length_b,
        max(value_form) filter (field = 'cluster') as cluster_id,
        max(value_form) filter (field = 'signal')::double as signal,
        max(value_form) filter (field = 'time')::double as time_order
    from {{ ref('jurybox', 'stg_item_values') }}
    group by all
),

-- Only a review that is weighted by its chances can vouch for a change of gold.
golds as (
    select
        *,
        if(is_weighted and is_reviewed, reviewed_gold, first_gold) as vouched_gold,
        (vouched_gold['label_position'] is distinct from gold_position)
        or (vouched_gold['number'] is distinct from gold_number) as is_replaced
    from {{ ref('jurybox', 'stg_golds') }}
    left join {{ ref('jurybox', 'stg_reviews') }} using (item_id)
)

select
    item_id,
    coalesce(cluster_id, item_id) as cluster_id,
    row_number() over (order by cluster_id, item_id)::integer as item_key,
    dense_rank() over (order by coalesce(cluster_id, item_id))::integer as cluster_key,
    scale.label as gold,
    scale.label_position as gold_position,
    signal,
    time_order,
    gold_number,
    if(is_replaced, vouched_gold['label_position'], null)::integer as replaced_position,
    if(is_replaced, vouched_gold['number'], null) as replaced_number,
    consensus_position,
    sign(length_a - length_b)::integer as length_lead_of_a,
    length_a - length_b as length_gap,
    scale.label is not null or gold_number is not null
    or not (select has_labels from {{ ref('jurybox', 'settings') }}) as is_scored
from facts
left join golds using (item_id)
left join {{ ref('jurybox', 'scale') }} as scale on golds.gold_position = scale.label_position
