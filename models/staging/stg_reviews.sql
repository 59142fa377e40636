-- A blind review lists every disputed item with a chance of 1, decided or not, and a draw of the others.
with listed as (
    select
        item_id,
        -- A third look is taken for what the second said, so the second's chance is the item's.
        coalesce(arg_min(chance, (label_round, chance)) filter (value_text is not null), max(chance)) as chance,
        min(label_round) as listed_round
    from {{ ref('jurybox', 'stg_gold_corrections') }}
    where is_review
    group by all
),

labelled_since as (
    select item_id
    from {{ ref('jurybox', 'stg_gold_corrections') }}
    anti join listed using (item_id)
    where is_drawn and value_text is not null and label_round >= (select max(looks.listed_round) from listed as looks)
),

items as (
    select
        item_id,
        coalesce(chance = 1, false) as is_disputed,
        unreviewed_gold.label_position as old_position,
        reviewed_gold is not null as is_reviewed,
        is_reviewed and (reviewed_gold is distinct from unreviewed_gold) as is_changed
    from {{ ref('jurybox', 'stg_golds') }}
    left join listed using (item_id)
    anti join labelled_since using (item_id)
    where unreviewed_gold is not null and exists (from listed as looks)
),

counted as (
    select
        *,
        count(*) over stratum / nullif(count(nullif(is_reviewed, false)) over stratum, 0) as stands_for,
        count(nullif(is_changed, false)) over alike / nullif(count(nullif(not is_reviewed, false)) over alike, 0)
            as changed_per_unreviewed,
        count(nullif(is_reviewed, false)) over () as n_reviewed,
        count(nullif(is_disputed, false)) over ()
        + drawn_share * count(nullif(not is_disputed, false)) over () as n_planned,
        least(n_reviewed / n_planned, 1) as share_done
    from items
    cross join (select coalesce(max(chance), 1) as drawn_share from listed where chance < 1)
    window stratum as (partition by is_disputed), alike as (partition by is_disputed, old_position)
)

-- Two unbiased weightings are mixed. In one the reviewed items stand for all. The other wastes no label: only a
-- changed item stands for others, and takes their weight. Its intervals are too narrow while much is unreviewed.
select
    item_id,
    is_reviewed,
    bool_and(stands_for is not null) over () and (share_done >= 0.5 or n_reviewed >= 200) as is_weighted,
    case
        when not is_weighted then 1
        when is_changed then stands_for
        when is_reviewed then share_done + (1 - share_done) * stands_for
        else greatest(share_done * (1 - changed_per_unreviewed * (stands_for - 1)), 0.01)
    end::double as review_factor
from counted
