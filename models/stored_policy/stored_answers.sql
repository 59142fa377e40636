-- Some 50,000 items pin a share down far more closely than an audit needs.
select
    item_key::bigint as item_key,
    cluster_key::bigint as cluster_key,
    judge,
    label_position::integer as label_position,
    weight::decimal(18, 9) as weight,
    confidence::decimal(18, 9) as confidence,
    has_bad_confidence,
    lacks_an_order,
    if(exists (from {{ ref('jurybox', 'stored_cuts') }}), number, null)::double as number,
    call_position::integer as call_position
from {{ all_calls() }}
semi join {{ ref('jurybox', 'stored_rule') }} using (condition)
where
    call_position <= (select coalesce(max(n_repeats), 1) from {{ ref('jurybox', 'stored_judges') }})
    and hash(item_key) % (select 1 + count(*) // 50000 from {{ ref('jurybox', 'stg_items') }}) = 0
    -- A study that is itself an uneven sample is thinned to an even one.
    and item_key in (
        select item_key
        from {{ ref('jurybox', 'item_weights') }}
        qualify (hash(hash(item_key)) % 65536) / 65536 < item_weight / max(item_weight) over ()
    )
order by item_key, judge, call_position
