with given as (
    select item_id, { 'label_position': max(label_position), 'number': max(number) } as gold
    from {{ ref('jurybox', 'stg_gold_rows') }}
    inner join {{ ref('jurybox', 'stg_labels') }} using (label_text)
    where not is_rating and label_form is not null
    group by all
),

votes as (
    select item_id, label_position, 1 as weight, null::double as confidence
    from {{ ref('jurybox', 'stg_ratings') }}
),

counts as (
    {{ vote_counts('votes', ['item_id']) }}
),

-- The raters vote as a jury does, except that `ties` does not apply to them.
rules as (
    select coalesce(bool_or(is_ordered), false) as is_ordered, 'abstain' as ties, 1 as quorum
    from {{ ref('jurybox', 'scale') }}
),

rated as (
    select
        item_id,
        count(*) as n_raters,
        sum(number::decimal(24, 12))::double / count(*) as mean_number,
        max(number) - min(number) as spread
    from {{ ref('jurybox', 'stg_ratings') }}
    group by all
),

seeded as (
    select ratings.*, random_seed
    from {{ ref('jurybox', 'stg_ratings') }} as ratings
    cross join {{ ref('jurybox', 'settings') }}
),

derived as (
    select
        item_id,
        range_low is null and verdict_position is null as is_tied,
        {
            -- With a range the scale is fail and pass.
            'label_position': if(
                range_low is null, scale.label_position, 1 + ({{ reaches('mean_number', 'pass_number') }})::integer
            ),
            'number': if(range_low is null, scale.number, mean_number)
        } as gold,
        case
            when n_raters = 1 then 1
            when if(range_low is null, share = 1, spread = 0) then 4
            when if(range_low is null, share > 0.5, 4 * spread <= range_high - range_low) then 3
            else 2
        end as consensus_position
    from rated
    cross join {{ ref('jurybox', 'settings') }}
    inner join ({{ verdicts('counts', ['item_id'], 'rules') }}) using (item_id)
    inner join ({{ lots('seeded', 'random_seed') }}) using (item_id)
    left join {{ ref('jurybox', 'scale') }} as scale on coalesce(verdict_position, lot_position) = scale.label_position
),

looks as (
    select item_id, kind, struct_pack(label_position, number) as gold, (precedence, gold) as place
    from {{ ref('jurybox', 'stg_gold_looks') }}
    inner join {{ ref('jurybox', 'stg_labels') }} using (label_text)
    where label_position is not null or number is not null
),

earlier as (
    select
        item_id,
        arg_max(gold, place) filter (kind = 'first') as first_gold,
        arg_min(gold, place) as earliest_gold,
        arg_max(gold, place) filter (kind <> 'review') as unreviewed_gold,
        arg_max(gold, place) filter (kind = 'review') as reviewed_gold,
        count(*) filter (kind <> 'first') as n_later
    from looks
    group by all
)

-- A label from the label file overrides the raters.
select
    item_id,
    coalesce(given.gold, derived.gold).label_position::integer as gold_position,
    coalesce(given.gold, derived.gold).number as gold_number,
    consensus_position,
    given.gold is null and is_tied as is_by_lot,
    coalesce(earlier.first_gold, derived.gold, earliest_gold) as first_gold,
    coalesce(earlier.unreviewed_gold, derived.gold) as unreviewed_gold,
    reviewed_gold,
    coalesce(n_later > (coalesce(earlier.first_gold, derived.gold) is null)::integer, false) as had_second_look
from given
full join derived using (item_id)
left join earlier using (item_id)
