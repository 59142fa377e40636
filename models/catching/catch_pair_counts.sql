-- Each decider's prompts in pairs, on the items to catch (odd keys) and on the others (even keys).
with prompts as (
    from {{ ref('jurybox', 'pairs') }}
    where starts_with(family, 'decider: ') and {{ catch_term('is_catching') }}
),

parts as (
    select 2 * pair_key + part as pair_key, family, 2 * key_a + part as key_a, 2 * key_b + part as key_b
    from prompts
    cross join (select unnest([0, 1]) as part)
),

outcomes as (
    select
        2 * decider_key + is_to_catch::integer as part_key, item_key, cluster_key, label_weight,
        is_served as is_correct
    from {{ ref('jurybox', 'outcomes') }}
    where exists (from prompts)
),

counts as (
    select * from ({{ pair_counts('parts', 'outcomes', 'part_key', heaviest_label()) }}) where n_items > 0
)

select
    prompts.*,
    to_catch.n_items as n_to_catch,
    to_catch.weight_total as weight_to_catch,
    to_catch.accuracy_a as catch_rate_a,
    to_catch.accuracy_b as catch_rate_b,
    to_catch.kinds as caught_kinds,
    others.n_items as n_others,
    others.weight_total as weight_of_others,
    1 - others.accuracy_a as false_alarm_rate_a,
    1 - others.accuracy_b as false_alarm_rate_b,
    others.kinds as cleared_kinds,
    greatest(to_catch.heaviest, others.heaviest) as heaviest,
    count(*) over (partition by prompts.family) as n_in_family,
    {{ catch_term('miss_cost') }} as miss_cost
from prompts
inner join counts as to_catch on 2 * prompts.pair_key + 1 = to_catch.pair_key
inner join counts as others on 2 * prompts.pair_key = others.pair_key
