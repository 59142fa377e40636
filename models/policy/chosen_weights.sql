with policies as (
    select panel_key, members, base, len(base) as n_labels
    from {{ ref('jurybox', 'learned_policies') }}
    inner join {{ ref('jurybox', 'chosen_panels') }} using (split, policy)
),

weights as (
    select
        panel_key,
        n_labels,
        member.judge,
        unnest(member.weights) as weight,
        generate_subscripts(member.weights, 1) - 1 as place
    from (select panel_key, n_labels, unnest(members) as member from policies)
)

select
    panel_key,
    judge,
    (1 + place // n_labels)::integer as answer_position,
    (1 + place % n_labels)::integer as label_position,
    weight::decimal(16, 6) as weight
from weights
union all
select panel_key, null, null, generate_subscripts(base, 1)::integer, unnest(base)::decimal(16, 6)
from policies
