with given as (
    select
        item_id,
        max(label_position) as gold_position,
        max(number) as gold_number
    from {{ ref('jurybox', 'stg_gold_rows') }}
    inner join {{ ref('jurybox', 'stg_labels') }} on gold_text = label_text
    where label_form is not null
    group by all
),

votes as (
    select item_id, label_position, 1 as weight, null::double as confidence
    from {{ ref('jurybox', 'stg_ratings') }}
),

counts as (
    {{ vote_counts('votes', ['item_id']) }}
),

-- The raters vote as a jury does, except that their ties are never broken.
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

derived as (
    select
        item_id,
        -- With a range the scale is fail and pass.
        if(range_low is null, verdict_position, 1 + ({{ reaches('mean_number', 'pass_number') }})::integer)
            as gold_position,
        if(range_low is null, scale.number, mean_number) as gold_number,
        case
            when n_raters = 1 then 1
            when if(range_low is null, share = 1, spread = 0) then 4
            when if(range_low is null, share > 0.5, 4 * spread <= range_high - range_low) then 3
            else 2
        end as consensus_position
    from rated
    cross join {{ ref('jurybox', 'settings') }}
    inner join ({{ verdicts('counts', ['item_id'], 'rules') }}) using (item_id)
    left join {{ ref('jurybox', 'scale') }} as scale on verdict_position = scale.label_position
)

-- A correction overrides the raters.
select
    item_id,
    coalesce(given.gold_position, derived.gold_position)::integer as gold_position,
    coalesce(given.gold_number, derived.gold_number) as gold_number,
    consensus_position
from given
full join derived using (item_id)
