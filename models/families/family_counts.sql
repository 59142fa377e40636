with listed as (
    select {{ maker_form('entry.name') }} as judge_form, {{ maker_form('entry.value') }} as system_form
    from (select unnest(families) as entry from {{ ref('jurybox', 'settings') }})
),

members as (
    select distinct judge, system, system_key
    from {{ ref('jurybox', 'panel') }}
    left join listed on {{ maker_form('judge') }} = judge_form
    inner join ({{ named_systems() }}) on {{ maker_form('system') }} = coalesce(system_form, {{ maker_form('judge') }})
),

families as (
    select judge, list(system_key) as own_keys, string_agg(system, ', ' order by system_key) as own_systems
    from members
    group by judge
),

-- A score says more than whether it passes.
chosen as (
    select if(has_contestants, 'win_rate', (select min(measure) from {{ ref('jurybox', 'measures') }})) as measure
    from {{ ref('jurybox', 'settings') }}
),

graded as (
    select
        condition,
        judge,
        item_key,
        key_a,
        key_b,
        cluster_key,
        coalesce(share_swapped * swapped_result + (1 - share_swapped) * original_result, result) as answer,
        result as both_orders,
        golds.gold,
        label_weight as weight
    from ({{ battle_answers() }})
    semi join families using (judge)
    inner join ({{ battle_golds() }}) as golds using (item_id)
    inner join {{ ref('jurybox', 'stg_items') }} using (item_id)
    inner join {{ ref('jurybox', 'stg_item_systems') }} using (item_id)
    where key_a <> key_b and {{ battles_are_spoken_for() }}
    union all
    select
        condition, judge, item_key, system_key, 0, items.cluster_key, {{ measured_answer() }}, null, gold, items.weight
    from {{ ref('jurybox', 'stg_judgments') }}
    semi join families using (judge)
    inner join {{ ref('jurybox', 'system_items') }} as items using (item_key)
    inner join chosen using (measure)
    inner join {{ ref('jurybox', 'measures') }} using (measure)
    semi join (from {{ ref('jurybox', 'system_estimates') }} where slice = 'all' and is_spoken_for)
        using (measure, system_key)
    where gold is not null and not is_failed
),

sided as (
    select
        graded.*,
        list_contains(own_keys, key_a)::integer - list_contains(own_keys, key_b)::integer as own
    from graded
    inner join families using (judge)
    -- A battle within the family is neither for it nor among the others.
    where not (list_contains(own_keys, key_a) and list_contains(own_keys, key_b)) and answer is not null
),

readings as (
    select condition, judge, 'as seen' as orders from {{ ref('jurybox', 'panel') }}
    union
    select condition, judge, 'both' from sided where answer <> both_orders
)

select
    condition,
    judge,
    orders,
    own_systems,
    measure,
    count(*) filter (own <> 0) as n_labelled,
    list_sort(list(struct_pack(
        item_key, key_a, key_b, cluster_key, own, weight, gold, answer := if(orders = 'both', both_orders, answer)
    )) filter (item_key is not null)) as items
from readings
inner join families using (judge)
left join sided using (condition, judge)
cross join chosen
where measure is not null
group by condition, judge, orders, own_systems, measure
